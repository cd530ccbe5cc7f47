using System.Collections.Concurrent;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Diagnostics;

namespace Allele.Analyzers;

/// <summary>Scans the first file that a host asks about by itself, as after a keystroke, and all others at once.</summary>
internal sealed class FileByFile(Compilation compilation, AnalyzerOptions options)
{
    private readonly SemaphoreSlim turn = new(1);
    private readonly ConcurrentDictionary<SyntaxTree, SemanticModel> models = new();
    private ILookup<SyntaxTree?, Diagnostic>? all;
    private bool hasScanned;

    public void Report(SemanticModelAnalysisContext file)
    {
        var tree = file.SemanticModel.SyntaxTree;
        turn.Wait(file.CancellationToken);
        try
        {
            var found = all ?? new Session(compilation, models, options, file.CancellationToken)
                .Run(isBuild: false, hasScanned ? null : tree).ToLookup(diagnostic => diagnostic.Location.SourceTree);

            // Those about a manifest or the helper belong to no source file, and are reported once.
            foreach (var diagnostic in found[tree].Concat(hasScanned ? [] : found[null]))
            {
                file.ReportDiagnostic(diagnostic);
            }

            all = hasScanned ? found : null;
            hasScanned = true;
        }
        finally
        {
            turn.Release();
        }
    }
}
