using Microsoft.CodeAnalysis;

namespace Allele.FlatTree;

/// <summary>Mirrors the table in src/scan/notice.c: a host must know the diagnostics before any is reported.</summary>
internal static class Rules
{
    public const string Category = "FrameShift";

    /// <summary>The settings for many diagnostics at once, in their order of precedence.</summary>
    public static string[] BulkKeys { get; } = [$"dotnet_analyzer_diagnostic.category-{Category}.severity".ToLowerInvariant(), "dotnet_analyzer_diagnostic.severity"];

    public static DiagnosticDescriptor[] All { get; } =
    [
        Rule("FSH0001", DiagnosticSeverity.Warning, "No test reaches this mutant"),
        Rule("FSH0002", DiagnosticSeverity.Info, "This mutant is trivial"),
        Rule("FSH0003", DiagnosticSeverity.Warning, "The manifest is unreadable, malformed or stale"),
        Rule("FSH0004", DiagnosticSeverity.Info, "This test uses no code under test"),
        Rule("FSH0006", DiagnosticSeverity.Info, "Only one test case reaches this mutant"),
        Rule("FSH0007", DiagnosticSeverity.Warning, "Tests reach this mutant, but assert nothing"),
    ];

    public static DiagnosticDescriptor Find(string id) => All.First(rule => rule.Id == id);

    public static DiagnosticDescriptor Rule(string id, DiagnosticSeverity severity, string title) =>
        new(id, title, "{0}", Category, severity, isEnabledByDefault: true);
}
