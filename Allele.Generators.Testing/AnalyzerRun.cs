using System.Globalization;
using Microsoft.CodeAnalysis.Diagnostics;

namespace Allele.Generators.Testing;

/// <summary>Drives analyzers, and turns a crash, of which Roslyn only warns, into a failure.</summary>
internal static class AnalyzerRun
{
    public const string CrashId = "AD0001";

    /// <summary>The diagnostics of the compiler and the analyzers, unfiltered.</summary>
    public static async Task<ImmutableArray<Diagnostic>> RunAsync(
        ImmutableArray<DiagnosticAnalyzer> analyzers, TestProject project, Compilation compilation)
    {
        ImmutableArray<Diagnostic> diagnostics = await compilation
            .WithAnalyzers(analyzers, new AnalyzerOptions(project.AdditionalTexts, project.Config))
            .GetAllDiagnosticsAsync()
            .ConfigureAwait(false);
        Diagnostic[] crashes = [.. diagnostics.Where(diagnostic => diagnostic.Id == CrashId)];
        return crashes.Length == 0 || project.Options.AllowGeneratorExceptions
            ? InSourceOrder(diagnostics)
            : throw Failure.Of(
                Failure.List(
                    $"Analyzers threw {Failure.Count(crashes.Length, "exception")}",
                    crashes.Select(crash => crash.GetMessage(CultureInfo.InvariantCulture))),
                "If that is intended, set GeneratorTestOptions.AllowGeneratorExceptions.");
    }

    /// <summary>Analyzers run concurrently, so the order in which they report differs between runs.</summary>
    public static ImmutableArray<Diagnostic> InSourceOrder(IEnumerable<Diagnostic> diagnostics) =>
    [
        .. diagnostics
            .OrderBy(diagnostic => diagnostic.Location.GetLineSpan().Path, StringComparer.Ordinal)
            .ThenBy(diagnostic => diagnostic.Location.SourceSpan)
            .ThenBy(diagnostic => diagnostic.Id, StringComparer.Ordinal),
    ];
}
