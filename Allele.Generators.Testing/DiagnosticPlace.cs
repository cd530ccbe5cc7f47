using Microsoft.CodeAnalysis.Text;

namespace Allele.Generators.Testing;

/// <summary>The span of a diagnostic, with the text that it points into.</summary>
internal sealed class DiagnosticPlace
{
    private readonly Diagnostic diagnostic;

    public DiagnosticPlace(Diagnostic diagnostic, string? source)
    {
        ArgumentNullException.ThrowIfNull(diagnostic);
        this.diagnostic = diagnostic;
        if (diagnostic.Location.Kind is LocationKind.None or LocationKind.MetadataFile)
        {
            throw Failure.Of($"{diagnostic.Id} has no location in source, so its place cannot be checked.");
        }
        Text = source ?? diagnostic.Location.SourceTree?.ToString() ?? throw Failure.Of(
            $"The location of {diagnostic.Id} has no syntax tree: {Failure.Position(diagnostic.Location)}.",
            "Pass the text of that file as 'source'.");
    }

    public string Text { get; }

    public TextSpan Span => diagnostic.Location.SourceSpan;

    /// <summary>Null if the span runs past the end of the text.</summary>
    public string? Covered => Span.End <= Text.Length ? Text[Span.Start..Span.End] : null;

    public string Describe() =>
        $"{diagnostic.Id} was reported at offsets {Span}, {Failure.Position(diagnostic.Location)}, "
        + (Covered is null ? "which lies outside the text." : $"which covers '{Covered}'.");

    public void Check(bool holds, string expectation)
    {
        if (!holds)
        {
            throw Failure.Of($"Expected {diagnostic.Id} {expectation}.", Describe());
        }
    }
}
