using System.Globalization;
using Microsoft.CodeAnalysis.Text;

namespace Allele.Generators.Testing;

/// <summary>The parts of failure messages, which read the same in every culture and on every OS.</summary>
internal static class Failure
{
    public static GeneratorAssertionException Of(params string[] lines) => new(string.Join('\n', lines));

    public static string List(string heading, IEnumerable<string> items)
    {
        string lines = string.Concat(items.Select(item => $"\n  - {item}"));
        return lines.Length == 0 ? $"{heading}: (none)" : $"{heading}:{lines}";
    }

    public static string List(string heading, IEnumerable<Diagnostic> diagnostics) =>
        List(heading, diagnostics.Select(Describe));

    public static string Count(int count, string noun) => count == 1 ? $"1 {noun}" : $"{count} {noun}s";

    public static string Position(Location location)
    {
        FileLinePositionSpan lines = location.GetMappedLineSpan();
        return lines.IsValid
            ? $"{lines.Path}{Position(lines.StartLinePosition)}-{Position(lines.EndLinePosition)}"
            : "no location";
    }

    private static string Position(LinePosition position) => $"({position.Line + 1},{position.Character + 1})";

    private static string Describe(Diagnostic diagnostic) =>
        $"{diagnostic.Id} ({diagnostic.Severity}) at {Position(diagnostic.Location)}: "
        + diagnostic.GetMessage(CultureInfo.InvariantCulture);
}
