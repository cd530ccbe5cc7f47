namespace Allele.Generators.Testing;

/// <summary>The steps that a test asked for by name, all of which the run recorded.</summary>
internal sealed class NamedSteps
{
    private readonly GeneratorTestResult run;
    private readonly ImmutableArray<string> names;

    public NamedSteps(GeneratorTestResult run, string[] trackingNames)
    {
        this.run = run;
        names = Arguments.AtLeastOne(trackingNames);
        foreach (string name in names)
        {
            ArgumentException.ThrowIfNullOrEmpty(name, nameof(trackingNames));
            if (Find(name).IsEmpty)
            {
                throw Mismatch(
                    $"The step '{name}' was never tracked. It needs that name, an input, and an output to feed.");
            }
        }
    }

    public IEnumerable<LabeledStep> Labeled() =>
        names.SelectMany(name => Find(name).Select(step => new LabeledStep($"step '{name}'", step)));

    public void CheckRecomputed(Func<int, bool> isExpected, string expectation)
    {
        foreach (string name in names)
        {
            IncrementalStepRunReason[] reasons = [.. Find(name).SelectMany(Reasons)];
            int recomputed = reasons.Count(
                reason => reason is not (IncrementalStepRunReason.Cached or IncrementalStepRunReason.Unchanged));
            if (!isExpected(recomputed))
            {
                throw Mismatch(
                    $"Expected the step '{name}' to recompute {expectation}, "
                    + $"but it recomputed {recomputed} of {reasons.Length}.");
            }
        }
    }

    private static IEnumerable<IncrementalStepRunReason> Reasons(IncrementalGeneratorRunStep step) =>
        step.Outputs.Select(output => output.Reason);

    private ImmutableArray<IncrementalGeneratorRunStep> Find(string name) =>
        run.TrackedSteps.TryGetValue(name, out var steps) ? steps : run.TrackedOutputSteps.GetValueOrDefault(name, []);

    private IEnumerable<string> Describe(string name) =>
        Find(name)
            .Select((step, index) => $"{name}[{index}] -> {string.Join(", ", Reasons(step))}")
            .DefaultIfEmpty($"{name} -> (never tracked)");

    private GeneratorAssertionException Mismatch(string summary) => Failure.Of(
        summary,
        Failure.List("Requested steps", names.SelectMany(Describe)),
        Failure.List(
            "Recorded names", run.TrackedSteps.Keys.Union(run.TrackedOutputSteps.Keys).Order(StringComparer.Ordinal)));
}
