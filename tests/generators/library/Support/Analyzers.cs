using Microsoft.CodeAnalysis.Diagnostics;

namespace Allele.Generators.Testing.Tests;

internal static class Rules
{
    public static DiagnosticDescriptor Of(
        string id, DiagnosticSeverity severity = DiagnosticSeverity.Warning, bool enabled = true) =>
        new(id, "Title", "About {0}", "Tests", severity, enabled);
}

/// <summary>An analyzer of named types, written in place.</summary>
internal class TypeAnalyzer(DiagnosticDescriptor rule, Func<SymbolAnalysisContext, string?> findFault)
    : DiagnosticAnalyzer
{
    public override ImmutableArray<DiagnosticDescriptor> SupportedDiagnostics => [rule];

    public override void Initialize(AnalysisContext context)
    {
        context.ConfigureGeneratedCodeAnalysis(
            GeneratedCodeAnalysisFlags.Analyze | GeneratedCodeAnalysisFlags.ReportDiagnostics);
        context.RegisterSymbolAction(Analyze, SymbolKind.NamedType);
    }

    private void Analyze(SymbolAnalysisContext context)
    {
        if (findFault(context) is { } fault)
        {
            context.ReportDiagnostic(Diagnostic.Create(rule, context.Symbol.Locations[0], fault));
        }
    }
}

internal sealed class UnsealedAnalyzer()
    : TypeAnalyzer(Rules.Of("T001"), context => context.Symbol.IsSealed ? null : context.Symbol.Name);

internal sealed class CrashingAnalyzer()
    : TypeAnalyzer(Rules.Of("T009"), context => throw new FormatException($"cannot read {context.Symbol.Name}"));
