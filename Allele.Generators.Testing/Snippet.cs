using Microsoft.CodeAnalysis.Text;

namespace Allele.Generators.Testing;

/// <summary>Finds the one place in a text that a snippet names.</summary>
internal static class Snippet
{
    private const string OpenMark = "[|";
    private const string CloseMark = "|]";

    /// <summary>The span of the snippet. If it is absent, <paramref name="hint"/> ends the failure.</summary>
    public static TextSpan Find(string text, string snippet, string hint)
    {
        int first = text.IndexOf(snippet, StringComparison.Ordinal);
        if (first < 0)
        {
            throw Failure.Of($"The snippet '{snippet}' does not occur in the source.", hint);
        }
        int second = text.IndexOf(snippet, first + 1, StringComparison.Ordinal);
        return second == -1
            ? new TextSpan(first, snippet.Length)
            : throw Failure.Of(
                $"The snippet '{snippet}' occurs more than once, first at offsets {first} and {second}.",
                "Add some of the text around it.");
    }

    /// <summary>Like <see cref="Find"/>, but only the part between the marks, if the snippet has them.</summary>
    public static TextSpan FindMarked(string text, string snippet, string hint)
    {
        if (snippet.Split(OpenMark) is [var whole] && !whole.Contains(CloseMark))
        {
            return Find(text, whole, hint);
        }
        if (snippet.Split(OpenMark) is [var before, var rest]
            && !before.Contains(CloseMark)
            && rest.Split(CloseMark) is [var marked, var after]
            && before + marked + after is { Length: > 0 } plain)
        {
            return new TextSpan(Find(text, plain, hint).Start + before.Length, marked.Length);
        }
        throw new ArgumentException(
            $"Expected some text with one {OpenMark} and then one {CloseMark}.", nameof(snippet));
    }
}
