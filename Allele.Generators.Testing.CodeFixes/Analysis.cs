using System.Globalization;
using Microsoft.CodeAnalysis.Diagnostics;

namespace Allele.Generators.Testing;

/// <summary>The files and the unfiltered diagnostics of a project, before or after a fix.</summary>
internal sealed record Analysis(
    Project Project, TestProject Input, ImmutableArray<TestFile> Files, ImmutableArray<Diagnostic> Diagnostics)
{
    public static async Task<Analysis> RunAsync(
        TestWorkspace workspace,
        Solution solution,
        ImmutableArray<ISourceGenerator> generators,
        ImmutableArray<DiagnosticAnalyzer> analyzers)
    {
        Project project = solution.GetProject(workspace.ProjectId)!;
        TestFile[] sources = await Task.WhenAll(project.Documents.Select(ReadAsync)).ConfigureAwait(false);
        TestFile[] others = await Task.WhenAll(project.AdditionalDocuments.Select(ReadAsync)).ConfigureAwait(false);

        // A fix can build a tree that its own text does not parse to, and the user gets the text.
        foreach (var (id, file) in project.DocumentIds.Zip(sources))
        {
            solution = solution.WithDocumentText(id, Compilations.Text(file));
        }
        project = solution.GetProject(workspace.ProjectId)!;

        TestProject input = workspace.Input with
        {
            Compilation = await CompileAsync(project, workspace.Input.Compilation).ConfigureAwait(false),
            AdditionalTexts = [.. others.Select(file => new InMemoryText(file))],
        };
        GeneratorTestResult generated = GeneratorRun.First(generators, input);
        ImmutableArray<Diagnostic> analyzed = analyzers.IsEmpty
            ? generated.OutputCompilation.GetDiagnostics()
            : await AnalyzerRun.RunAsync(analyzers, input, generated.OutputCompilation).ConfigureAwait(false);
        var diagnostics = generated.RawResult.Diagnostics.Concat(analyzed).Select(found => WithTree(found, input));
        return new Analysis(project, input, [.. sources, .. others], AnalyzerRun.InSourceOrder(diagnostics));
    }

    // The project's own compilation would bind all references again.
    private static async Task<Compilation> CompileAsync(Project project, Compilation original)
    {
        SyntaxTree?[] trees =
            await Task.WhenAll(project.Documents.Select(document => document.GetSyntaxTreeAsync()))
                .ConfigureAwait(false);
        Compilation compilation =
            original.RemoveAllSyntaxTrees().AddSyntaxTrees(trees!).WithOptions(project.CompilationOptions!);
        return project.MetadataReferences.SequenceEqual(original.References)
            ? compilation
            : compilation.WithReferences(project.MetadataReferences);
    }

    private static async Task<TestFile> ReadAsync(TextDocument document) =>
        new(document.FilePath ?? document.Name, (await document.GetTextAsync().ConfigureAwait(false)).ToString());

    // A generator that retains no syntax reports a path and a span. An editor maps that back to its document.
    private static Diagnostic WithTree(Diagnostic diagnostic, TestProject input) =>
        diagnostic.Location.Kind == LocationKind.ExternalFile
        && input.FindTree(diagnostic.Location.GetLineSpan().Path) is { } tree
            ? Diagnostic.Create(
                diagnostic.Id,
                diagnostic.Descriptor.Category,
                diagnostic.GetMessage(CultureInfo.InvariantCulture),
                diagnostic.Severity,
                diagnostic.DefaultSeverity,
                diagnostic.Descriptor.IsEnabledByDefault,
                diagnostic.WarningLevel,
                location: Location.Create(tree, diagnostic.Location.SourceSpan),
                additionalLocations: diagnostic.AdditionalLocations,
                properties: diagnostic.Properties)
            : diagnostic;
}
