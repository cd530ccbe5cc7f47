using Microsoft.CodeAnalysis.Diagnostics;
using Microsoft.CodeAnalysis.Text;

namespace Allele.Generators.Testing;

/// <summary>The input of one run. What a change leaves alone keeps its identity, as caching depends on that.</summary>
internal sealed record TestProject(
    GeneratorTestOptions Options,
    Compilation Compilation,
    ImmutableArray<AdditionalText> AdditionalTexts,
    AnalyzerConfigOptionsProvider Config)
{
    public static TestProject Create(string source, GeneratorTestOptions? options)
    {
        options ??= GeneratorTestOptions.Default;
        return new(
            options,
            Compilations.Create(source, options),
            [.. options.AdditionalFiles.Select(file => new InMemoryText(file))],
            new ConfigOptionsProvider(options));
    }

    /// <summary>Applies the prefix. A crash is never hidden: it would pass for a run with nothing to report.</summary>
    public ImmutableArray<Diagnostic> Filter(IEnumerable<Diagnostic> diagnostics) =>
    [
        .. diagnostics.Where(diagnostic =>
            diagnostic.Id.StartsWith(Options.DiagnosticIdPrefix ?? "", StringComparison.Ordinal)
            || diagnostic.Id is "CS8784" or "CS8785" or AnalyzerRun.CrashId),
    ];

    public TestProject WithSource(string source) => WithTree(
        FindTree(Options.SourcePath) ?? throw UnknownFile(Options.SourcePath),
        Compilations.Parse(new(Options.SourcePath, source), Options));

    public TestProject WithEdit(string path, string oldText, string newText)
    {
        if (FindTree(path) is { } tree)
        {
            // Parses incrementally, as an editor does.
            return WithTree(tree, tree.WithChangedText(Edit(tree.GetText(), oldText, newText)));
        }
        AdditionalText file = AdditionalTexts.FirstOrDefault(text => text.Path == path) ?? throw UnknownFile(path);
        var edited = new InMemoryText(new(path, Edit(file.GetText()!, oldText, newText).ToString()));
        return this with { AdditionalTexts = AdditionalTexts.Replace(file, edited) };
    }

    public TestProject WithGlobalOption(string key, string? value)
    {
        var values = ImmutableDictionary.Create<string, string>(AnalyzerConfigOptions.KeyComparer)
            .SetItems(Options.GlobalOptions);
        var options = Options with { GlobalOptions = value is null ? values.Remove(key) : values.SetItem(key, value) };
        return this with { Options = options, Config = new ConfigOptionsProvider(options) };
    }

    public SyntaxTree? FindTree(string path) => Compilation.SyntaxTrees.FirstOrDefault(tree => tree.FilePath == path);

    private static SourceText Edit(SourceText text, string oldText, string newText) =>
        text.Replace(Snippet.Find(text.ToString(), oldText, $"The file reads:\n{text}"), newText);

    private TestProject WithTree(SyntaxTree old, SyntaxTree replacement) =>
        this with { Compilation = Compilation.ReplaceSyntaxTree(old, replacement) };

    private GeneratorAssertionException UnknownFile(string path)
    {
        var paths = Compilation.SyntaxTrees.Select(tree => tree.FilePath)
            .Concat(AdditionalTexts.Select(text => text.Path));
        return Failure.Of(
            $"No input file has the path '{path}'.", Failure.List("Paths", paths.Select(known => $"'{known}'")));
    }
}
