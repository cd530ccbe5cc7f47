using Allele.FlatTree;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Diagnostics;

namespace Allele.Compiler;

/// <summary>What a build would make of an analyzer's diagnostics: its options, .editorconfig, #pragma and SuppressMessage.</summary>
internal sealed class Severities(Project project) : SyntaxTreeOptionsProvider
{
    private readonly AnalyzerConfigSet configs = project.ReadConfigs();
    private readonly Dictionary<string, AnalyzerConfigOptionsResult> known = [];

    /// <summary>Answers the request "weigh": each notice's severity, or 0 if it is off, then its lines and columns.</summary>
    public void Weigh(Wire wire, Subject subject)
    {
        // TreatWarningsAsErrors alone does not ask that a scan fail.
        var compilation = project.Complete.WithOptions(project.Arguments.CompilationOptions
            .WithGeneralDiagnosticOption(ReportDiagnostic.Default).WithSyntaxTreeOptionsProvider(this));
        var notices = subject.ReadNotices(wire, Rules.Find);

        // A diagnostic of another severity is a copy, with the same location.
        var kept = new Dictionary<Location, DiagnosticSeverity>(ReferenceEqualityComparer.Instance);
        foreach (var notice in CompilationWithAnalyzers.GetEffectiveDiagnostics(notices, compilation).Where(notice => !notice.IsSuppressed))
        {
            kept[notice.Location] = notice.Severity;
        }

        wire.Reply.WriteList(notices, notice =>
        {
            var span = notice.Location.GetLineSpan().Span;
            int[] numbers = [(int)kept.GetValueOrDefault(notice.Location), span.Start.Line + 1, span.Start.Character + 1, span.End.Line + 1, span.End.Character + 1];
            Array.ForEach(numbers, wire.Reply.Write);
        });
    }

    public override GeneratedKind IsGenerated(SyntaxTree tree, CancellationToken cancellationToken) => GeneratedKind.Unknown;

    public override bool TryGetGlobalDiagnosticValue(string diagnosticId, CancellationToken cancellationToken, out ReportDiagnostic severity) =>
        configs.GlobalConfigOptions.TreeOptions.TryGetValue(diagnosticId, out severity);

    public override bool TryGetDiagnosticValue(SyntaxTree tree, string diagnosticId, CancellationToken cancellationToken, out ReportDiagnostic severity)
    {
        if (!known.TryGetValue(tree.FilePath, out var options))
        {
            known[tree.FilePath] = options = configs.GetOptionsForSourcePath(tree.FilePath);
        }

        if (options.TreeOptions.TryGetValue(diagnosticId, out severity))
        {
            return true;
        }

        // A setting for a whole category gives way to any setting for the one diagnostic.
        severity = Rules.BulkKeys.Select(options.AnalyzerOptions.GetValueOrDefault).FirstOrDefault(value => value is not null)?.ToLowerInvariant() switch
        {
            "none" => ReportDiagnostic.Suppress,
            "silent" or "refactoring" => ReportDiagnostic.Hidden,
            "suggestion" => ReportDiagnostic.Info,
            "warning" => ReportDiagnostic.Warn,
            "error" => ReportDiagnostic.Error,
            _ => ReportDiagnostic.Default,
        };
        return severity != ReportDiagnostic.Default
            && !project.Arguments.CompilationOptions.SpecificDiagnosticOptions.ContainsKey(diagnosticId)
            && !TryGetGlobalDiagnosticValue(diagnosticId, cancellationToken, out _);
    }
}
