using System.Text;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Emit;
using Microsoft.CodeAnalysis.Text;

namespace Allele.Generators.Testing;

/// <summary>Creates, checks and emits compilations.</summary>
internal static class Compilations
{
    // Compilations derived from one share its bound references, which cost more than all the rest of a small test.
    private static readonly Lazy<CSharpCompilation> Empty = new(() => CSharpCompilation.Create(
        GeneratorTestOptions.Default.AssemblyName,
        references: References.Host,
        options: CompilationOptions(GeneratorTestOptions.Default)));

    public static CSharpCompilation Create(string source, GeneratorTestOptions options)
    {
        ArgumentNullException.ThrowIfNull(source);
        ImmutableArray<TestFile> files = [new(options.SourcePath, source), .. options.AdditionalSources];
        CheckPaths([.. files, .. options.AdditionalFiles], options);

        CSharpCompilation compilation =
            Empty.Value.WithAssemblyName(options.AssemblyName).WithOptions(CompilationOptions(options));
        MetadataReference[] references =
            [.. options.AdditionalReferences.Concat(options.AdditionalAssemblies.Select(References.FromAssembly))
                .Except(References.Host)];
        // Even adding nothing would bind all references again.
        if (references.Length > 0)
        {
            compilation = compilation.AddReferences(references);
        }
        return compilation.AddSyntaxTrees(files.Select(file => Parse(file, options)));
    }

    public static CSharpParseOptions ParseOptions(GeneratorTestOptions options) => new(options.LanguageVersion);

    public static SourceText Text(TestFile file) => SourceText.From(file.Text, Encoding.UTF8);

    public static SyntaxTree Parse(TestFile file, GeneratorTestOptions options) =>
        CSharpSyntaxTree.ParseText(Text(file), ParseOptions(options), file.Path);

    public static ImmutableArray<Diagnostic> Errors(IEnumerable<Diagnostic> diagnostics) =>
        [.. diagnostics.Where(diagnostic => diagnostic.Severity == DiagnosticSeverity.Error)];

    /// <summary>The image of a compilation. On errors, the failure calls it <paramref name="subject"/>.</summary>
    public static byte[] Emit(Compilation compilation, string subject)
    {
        using var image = new MemoryStream();
        EmitResult result = compilation.Emit(image);
        return result.Success ? image.ToArray() : throw Failure.Of(DescribeErrors(subject, Errors(result.Diagnostics)));
    }

    public static string DescribeErrors(string subject, ImmutableArray<Diagnostic> errors) =>
        Failure.List($"{subject} does not compile. It has {Failure.Count(errors.Length, "error")}", errors);

    private static CSharpCompilationOptions CompilationOptions(GeneratorTestOptions options) => new(
        options.OutputKind,
        allowUnsafe: options.AllowUnsafe,
        nullableContextOptions: options.NullableContextOptions,
        specificDiagnosticOptions: options.DiagnosticSeverities);

    // Edits and options find their file by its path.
    private static void CheckPaths(ImmutableArray<TestFile> files, GeneratorTestOptions options)
    {
        var paths = new HashSet<string>();
        if (files.FirstOrDefault(file => !paths.Add(file.Path)) is { } repeated)
        {
            throw new ArgumentException($"Two input files have the path '{repeated.Path}'.", nameof(options));
        }
        if (options.FileOptions.Keys.FirstOrDefault(path => !paths.Contains(path)) is { } unknown)
        {
            throw new ArgumentException($"FileOptions names '{unknown}', which is no input file.", nameof(options));
        }
    }
}
