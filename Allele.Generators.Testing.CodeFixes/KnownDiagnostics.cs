using Microsoft.CodeAnalysis.CodeFixes;

namespace Allele.Generators.Testing;

/// <summary>Serves a fix-all the diagnostics found already, all of which lie in documents of one project.</summary>
internal sealed class KnownDiagnostics(Diagnostic[] diagnostics) : FixAllContext.DiagnosticProvider
{
    public override Task<IEnumerable<Diagnostic>> GetAllDiagnosticsAsync(
        Project project, CancellationToken cancellationToken) =>
        Task.FromResult(diagnostics.AsEnumerable());

    public override Task<IEnumerable<Diagnostic>> GetDocumentDiagnosticsAsync(
        Document document, CancellationToken cancellationToken) =>
        Task.FromResult(
            diagnostics.Where(found => document.Project.GetDocumentId(found.Location.SourceTree) == document.Id));

    public override Task<IEnumerable<Diagnostic>> GetProjectDiagnosticsAsync(
        Project project, CancellationToken cancellationToken) =>
        Task.FromResult(Enumerable.Empty<Diagnostic>());
}
