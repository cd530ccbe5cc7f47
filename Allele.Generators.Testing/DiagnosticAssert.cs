using Microsoft.CodeAnalysis.Text;

namespace Allele.Generators.Testing;

/// <summary>Checks which diagnostics were reported, and where.</summary>
/// <remarks>
/// A check that fails throws <see cref="GeneratorAssertionException"/>. A place is looked up in the <c>source</c>
/// argument if there is one, else in the location's syntax tree. A location made from a path and a span has no tree.
/// </remarks>
public static class DiagnosticAssert
{
    /// <summary>Checks that exactly one diagnostic has the id, and returns it.</summary>
    /// <param name="diagnostics">The diagnostics of a run.</param>
    /// <param name="id">The whole id.</param>
    /// <param name="severity">If given, the severity that it must have.</param>
    /// <param name="locatedOnSnippet">If given, checked as by <see cref="LocatedOn"/>.</param>
    /// <param name="source">The text in which to find the snippet.</param>
    /// <param name="exclusive">Whether a diagnostic with another id fails the check.</param>
    public static Diagnostic Single(
        ImmutableArray<Diagnostic> diagnostics,
        string id,
        DiagnosticSeverity? severity = null,
        string? locatedOnSnippet = null,
        string? source = null,
        bool exclusive = false)
    {
        CheckInitialized(diagnostics);
        ArgumentException.ThrowIfNullOrEmpty(id);
        ImmutableArray<Diagnostic> matches = [.. diagnostics.Where(diagnostic => diagnostic.Id == id)];
        if (matches is not [var match])
        {
            throw Mismatch($"Expected 1 diagnostic {id}, but found {matches.Length}.", diagnostics);
        }
        if (exclusive && diagnostics.Length > 1)
        {
            throw Mismatch($"Expected {id} to be the only diagnostic, but found {diagnostics.Length}.", diagnostics);
        }
        if (severity is not null && match.Severity != severity)
        {
            throw Mismatch($"Expected {id} to have the severity {severity}, but it has {match.Severity}.", matches);
        }
        if (locatedOnSnippet is not null)
        {
            LocatedOn(match, locatedOnSnippet, source);
        }
        return match;
    }

    /// <summary>Checks that no diagnostic has an id that starts with the prefix.</summary>
    public static void None(ImmutableArray<Diagnostic> diagnostics, string idPrefix)
    {
        CheckInitialized(diagnostics);
        ArgumentException.ThrowIfNullOrEmpty(idPrefix);
        ImmutableArray<Diagnostic> matches =
            [.. diagnostics.Where(diagnostic => diagnostic.Id.StartsWith(idPrefix, StringComparison.Ordinal))];
        if (!matches.IsEmpty)
        {
            throw Mismatch($"Expected 0 diagnostics starting with '{idPrefix}', but found {matches.Length}.", matches);
        }
    }

    /// <summary>Checks that the snippet occurs exactly once, and that the diagnostic lies within it.</summary>
    public static void LocatedOn(Diagnostic diagnostic, string snippet, string? source = null)
    {
        ArgumentException.ThrowIfNullOrEmpty(snippet);
        var place = new DiagnosticPlace(diagnostic, source);
        TextSpan expected = Snippet.Find(place.Text, snippet, place.Describe());
        place.Check(expected.Contains(place.Span), $"to lie within '{snippet}' at offsets {expected}");
    }

    /// <summary>Checks that the snippet occurs exactly once, and that the diagnostic starts and ends with it.</summary>
    /// <remarks>To name text that occurs elsewhere too, mark it in a longer snippet: <c>class [|Order|]</c>.</remarks>
    public static void LocatedExactlyOn(Diagnostic diagnostic, string snippet, string? source = null)
    {
        ArgumentException.ThrowIfNullOrEmpty(snippet);
        var place = new DiagnosticPlace(diagnostic, source);
        TextSpan expected = Snippet.FindMarked(place.Text, snippet, place.Describe());
        place.Check(expected == place.Span, $"to cover exactly '{snippet}' at offsets {expected}");
    }

    /// <summary>Checks that the text that the diagnostic covers starts with the prefix.</summary>
    public static void SpanStartsWith(Diagnostic diagnostic, string prefix, string? source = null)
    {
        ArgumentException.ThrowIfNullOrEmpty(prefix);
        var place = new DiagnosticPlace(diagnostic, source);
        place.Check(place.Covered?.StartsWith(prefix, StringComparison.Ordinal) == true, $"to start with '{prefix}'");
    }

    private static void CheckInitialized(ImmutableArray<Diagnostic> diagnostics)
    {
        if (diagnostics.IsDefault)
        {
            throw new ArgumentNullException(nameof(diagnostics));
        }
    }

    private static GeneratorAssertionException Mismatch(string summary, ImmutableArray<Diagnostic> diagnostics) =>
        Failure.Of(summary, Failure.List("Diagnostics", diagnostics));
}
