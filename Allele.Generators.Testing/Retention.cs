namespace Allele.Generators.Testing;

/// <summary>Reports the compiler objects that the outputs of steps keep alive.</summary>
internal static class Retention
{
    private const int MostListed = 20;

    public static void Check(IEnumerable<LabeledStep> steps)
    {
        string[] findings = [.. steps.SelectMany(Findings).Distinct()];
        if (findings.Length > 0)
        {
            string[] rest = findings.Length > MostListed ? [$"and {findings.Length - MostListed} more"] : [];
            throw Failure.Of(
                Failure.List("Cached values keep compiler objects alive", [.. findings.Take(MostListed), .. rest]),
                "Copy what the generator needs into strings and other plain values.");
        }
    }

    private static IEnumerable<string> Findings(LabeledStep labeled) =>
        from output in labeled.Step.Outputs
        where output.Reason != IncrementalStepRunReason.Removed
        from held in FieldWalk.Find(output.Value, KindOf)
        select $"{labeled.Label}: {held.Path} holds {held.Kind}";

    private static string? KindOf(object value) => value switch
    {
        ISymbol => "a symbol",
        SyntaxNode => "a syntax node",
        SyntaxTree => "a syntax tree",
        SemanticModel => "a semantic model",
        Compilation => "a compilation",
        // These lead to one of the above too, but through private fields that would mean nothing to the reader.
        IOperation => "an operation",
        AttributeData => "attribute data",
        TypedConstant { Type: not null } => "a typed constant",
        SyntaxReference => "a syntax reference",
        Location { IsInSource: true } => "a location in a syntax tree",
        Location { IsInMetadata: true } => "a location in a referenced assembly",
        _ => null,
    };
}
