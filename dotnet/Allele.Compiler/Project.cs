using System.Collections.Concurrent;
using System.Runtime.InteropServices;
using Allele.FlatTree;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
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

        generators = new(() => new Generators(Arguments, ParseOptions));
        complete = new(() => Generate(Handwritten));
    }

    public CSharpCommandLineArguments Arguments { get; }

    public CSharpParseOptions ParseOptions { get; }

    public SyntaxTree[] Sources { get; }

    /// <summary>Without the output of source generators.</summary>
    public Compilation Handwritten { get; }

    public Compilation Complete => complete.Value;

    public static SourceText ReadText(string path, CommandLineArguments arguments)
    {
        using var stream = File.OpenRead(path);
        return SourceText.From(stream, arguments.Encoding, arguments.ChecksumAlgorithm);
    }

    public Compilation Generate(Compilation handwritten) => generators.Value.Run(handwritten);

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
