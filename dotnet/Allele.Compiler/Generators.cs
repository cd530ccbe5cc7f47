using System.Collections.Immutable;
using System.Diagnostics.CodeAnalysis;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Diagnostics;
using Microsoft.CodeAnalysis.Text;

namespace Allele.Compiler;

/// <summary>A project's source generators, with the files and options that the build gives them.</summary>
internal sealed class Generators
{
    private GeneratorDriver driver;

    public Generators(Project project, IEnumerable<AnalyzerFileReference> references)
    {
        var arguments = project.Arguments;
        var generators = references.ToArray().AsParallel().AsOrdered().SelectMany(reference => reference.GetGenerators(LanguageNames.CSharp));
        Options = new([.. arguments.AdditionalFiles.Select(file => new AdditionalFile(file.Path, arguments))], new OptionsProvider(project.ReadConfigs()));
        driver = CSharpGeneratorDriver.Create(generators, Options.AdditionalFiles, project.ParseOptions, Options.AnalyzerConfigOptionsProvider);
    }

    public AnalyzerOptions Options { get; }

    public Compilation Run(Compilation handwritten, out ImmutableArray<Diagnostic> diagnostics)
    {
        driver = driver.RunGeneratorsAndUpdateCompilation(handwritten, out var complete, out diagnostics);
        return complete;
    }

    private sealed class AdditionalFile(string path, CommandLineArguments arguments) : AdditionalText
    {
        public override string Path => path;

        public override SourceText GetText(CancellationToken cancellationToken = default) => Project.ReadText(path, arguments);
    }

    private sealed class OptionsProvider(AnalyzerConfigSet configs) : AnalyzerConfigOptionsProvider
    {
        public override AnalyzerConfigOptions GlobalOptions { get; } = new Settings(configs.GlobalConfigOptions.AnalyzerOptions);

        public override AnalyzerConfigOptions GetOptions(SyntaxTree tree) => For(tree.FilePath);

        public override AnalyzerConfigOptions GetOptions(AdditionalText textFile) => For(textFile.Path);

        private Settings For(string path) => new(configs.GetOptionsForSourcePath(path).AnalyzerOptions);
    }

    private sealed class Settings(ImmutableDictionary<string, string> values) : AnalyzerConfigOptions
    {
        public override IEnumerable<string> Keys => values.Keys;

        public override bool TryGetValue(string key, [NotNullWhen(true)] out string? value) => values.TryGetValue(key, out value);
    }
}
