namespace Allele.Generators.Testing;

/// <summary>A project after a code fix, analyzed again.</summary>
/// <remarks>A check that fails throws <see cref="GeneratorAssertionException"/>.</remarks>
public sealed class CodeFixResult
{
    private readonly string sourcePath;
    private readonly ImmutableArray<Diagnostic> errors;

    internal CodeFixResult(Analysis analysis)
    {
        sourcePath = analysis.Input.Options.SourcePath;
        errors = Compilations.Errors(analysis.Diagnostics);
        Files = analysis.Files;
        Diagnostics = analysis.Input.Filter(analysis.Diagnostics);
    }

    /// <summary>The source files, then the additional files, including any that the fix added.</summary>
    public ImmutableArray<TestFile> Files { get; }

    /// <summary>What is still reported, filtered by <see cref="GeneratorTestOptions.DiagnosticIdPrefix"/>.</summary>
    public ImmutableArray<Diagnostic> Diagnostics { get; }

    /// <summary>The text of a file. Null means the source under test.</summary>
    public string GetText(string? path = null)
    {
        path ??= sourcePath;
        return Files.FirstOrDefault(file => file.Path == path)?.Text ?? throw Failure.Of(
            $"No file has the path '{path}' after the fix.",
            Failure.List("Paths", Files.Select(file => $"'{file.Path}'")));
    }

    /// <summary>Checks the text of a file. CRLF equals LF, since what Roslyn writes depends on the OS.</summary>
    /// <param name="expected">The whole text.</param>
    /// <param name="path">Null means the source under test.</param>
    public CodeFixResult AssertText(string expected, string? path = null)
    {
        ArgumentNullException.ThrowIfNull(expected);
        string[] wanted = Lines(expected);
        string[] actual = Lines(GetText(path));
        int same = wanted.AsSpan().CommonPrefixLength(actual);
        return same == Math.Max(wanted.Length, actual.Length)
            ? this
            : throw Failure.Of(
            [
                $"The fixed text differs at line {same + 1}.",
                $"Expected: {Quote(wanted, same)}",
                $"Actual:   {Quote(actual, same)}",
                "The fixed text reads:",
                .. actual,
            ]);
    }

    /// <summary>Checks that neither the compiler nor an analyzer or generator reports an error.</summary>
    public CodeFixResult AssertCompilesCleanly() =>
        errors.IsEmpty ? this : throw Failure.Of(Compilations.DescribeErrors("The fixed code", errors));

    private static string[] Lines(string text) => text.Replace("\r\n", "\n").Split('\n');

    private static string Quote(string[] lines, int index) =>
        index < lines.Length ? $"'{lines[index]}'" : "(end of text)";
}
