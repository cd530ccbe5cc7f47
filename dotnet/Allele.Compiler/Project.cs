using System.Collections.Concurrent;
using System.Runtime.InteropServices;
using System.Text;
using Allele.FlatTree;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Emit;
using Microsoft.CodeAnalysis.Text;

namespace Allele.Compiler;

/// <summary>The compilation that a compiler command line stands for, with warnings off.</summary>
internal sealed class Project
{
    // Projects share most references, and Roslyn keeps the symbols that it has read from each.
    private static readonly ConcurrentDictionary<string, PortableExecutableReference> References = new();

    private readonly Lazy<Generators> generators;
    private readonly Lazy<Compilation> complete;

    public Project(string folder, string[] commandLine)
    {
        Arguments = CSharpCommandLineParser.Default.Parse(commandLine, folder, RuntimeEnvironment.GetRuntimeDirectory());

        // Nullable analysis yields only warnings, and takes much of the time.
        ParseOptions = Arguments.ParseOptions.WithDocumentationMode(DocumentationMode.None)
            .WithFeatures([.. Arguments.ParseOptions.Features.Where(f => f.Key != "run-nullable-analysis"), new("run-nullable-analysis", "never")]);
        Sources = Arguments.SourceFiles.Select(file => Path.GetFullPath(file.Path)).Distinct().AsParallel().AsOrdered()
            .Select(path => CSharpSyntaxTree.ParseText(ReadText(path, Arguments), ParseOptions, path)).ToArray();

        var options = Arguments.CompilationOptions
            .WithAllowUnsafe(true)
            .WithWarningLevel(0)
            .WithGeneralDiagnosticOption(ReportDiagnostic.Suppress)
            .WithSpecificDiagnosticOptions(Arguments.CompilationOptions.SpecificDiagnosticOptions.Keys
                .Select(id => KeyValuePair.Create(id, ReportDiagnostic.Suppress)))
            .WithAssemblyIdentityComparer(DesktopAssemblyIdentityComparer.Default)
            .WithStrongNameProvider(new DesktopStrongNameProvider(Arguments.KeyFileSearchPaths, Path.GetTempPath()))
            .WithSourceReferenceResolver(new SourceFileResolver([], folder, Arguments.PathMap));
        var references = Arguments.MetadataReferences.Select(reference => References
            .GetOrAdd(Path.GetFullPath(reference.Reference, folder), path => MetadataReference.CreateFromFile(path))
            .WithProperties(reference.Properties));
        Handwritten = CSharpCompilation.Create(Arguments.CompilationName, Sources, references, options);

        AnalyzerPaths = [.. Arguments.AnalyzerReferences.Select(reference => Path.GetFullPath(reference.FilePath, folder)).Distinct()];
        generators = new(() => new Generators(this, AnalyzerPaths.Select(AnalyzerLoader.Load)));
        complete = new(() => Generators.Run(Handwritten, out _));
    }

    public CSharpCommandLineArguments Arguments { get; }

    public CSharpParseOptions ParseOptions { get; }

    public SyntaxTree[] Sources { get; }

    public string[] AnalyzerPaths { get; }

    public Generators Generators => generators.Value;

    /// <summary>Without the output of source generators.</summary>
    public Compilation Handwritten { get; }

    public Compilation Complete => complete.Value;

    public static SourceText ReadText(string path, CommandLineArguments arguments)
    {
        using var stream = File.OpenRead(path);
        return SourceText.From(stream, arguments.Encoding, arguments.ChecksumAlgorithm);
    }

    public static bool IsError(Diagnostic diagnostic) => diagnostic.Severity == DiagnosticSeverity.Error;

    public AnalyzerConfigSet ReadConfigs() =>
        AnalyzerConfigSet.Create(Arguments.AnalyzerConfigPaths.Select(path => AnalyzerConfig.Parse(ReadText(path, Arguments), path)).ToArray());

    public SyntaxTree Parse(string text, string path) =>
        CSharpSyntaxTree.ParseText(SourceText.From(text, Encoding.UTF8, Arguments.ChecksumAlgorithm), ParseOptions, path);

    /// <summary>Writes the assembly and its symbols as the build would, or returns the errors.</summary>
    public Diagnostic[] Emit(Compilation compilation, string path)
    {
        var separateSymbols = Arguments.EmitPdb && Arguments.EmitOptions.DebugInformationFormat != DebugInformationFormat.Embedded;
        using var assembly = File.Create(path);
        using var symbols = separateSymbols ? File.Create(Path.ChangeExtension(path, ".pdb")) : null;
        using var version = compilation.CreateDefaultWin32Resources(versionResource: true, noManifest: true, null, null);
        var options = separateSymbols
            ? Arguments.EmitOptions.WithDebugInformationFormat(DebugInformationFormat.PortablePdb)
            : Arguments.EmitOptions;
        return [.. compilation.Emit(assembly, symbols, null, version, Arguments.ManifestResources, options.WithOutputNameOverride(Arguments.OutputFileName!))
            .Diagnostics.Where(IsError)];
    }

    public byte[][] Read(int[] files)
    {
        var compilation = Complete;
        var nullable = new Lazy<Compilation>(() => compilation.RemoveAllSyntaxTrees().AddSyntaxTrees(compilation.SyntaxTrees
            .Select(tree => tree.WithRootAndOptions(tree.GetRoot(), Arguments.ParseOptions))));
        var trees = new byte[files.Length][];
        Parallel.For(0, files.Length, i => trees[i] = TreeWriter.Write(
            compilation.GetSemanticModel(Sources[files[i]]),
            new(() => nullable.Value.GetSemanticModel(nullable.Value.SyntaxTrees.ElementAt(files[i])))));
        return trees;
    }
}
