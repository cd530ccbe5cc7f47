namespace Allele.Generators.Testing;

/// <summary>Finds the steps that the generators' authors wrote, by walking from the outputs to Roslyn's own.</summary>
internal static class OwnSteps
{
    // Holds what the author's transform returned, unless the author renamed it.
    private const string AttributeTransform = "result_ForAttributeWithMetadataName";

    public static List<LabeledStep> Of(GeneratorTestResult run)
    {
        // Roslyn wraps a non-incremental generator in steps that hold the compilation.
        var pending = new Queue<(IncrementalGeneratorRunStep Step, string NearestName)>(
            run.RawResult.Results
                .Where(result => result.Generator.GetGeneratorType().IsAssignableTo(typeof(IIncrementalGenerator)))
                .SelectMany(result => result.TrackedOutputSteps)
                .SelectMany(named => named.Value.Select(step => (step, named.Key))));
        var seen = new HashSet<IncrementalGeneratorRunStep>();
        var found = new List<LabeledStep>();
        while (pending.TryDequeue(out var consumer))
        {
            foreach (var (step, _) in consumer.Step.Inputs.Where(input => !IsRoslyns(input.Source.Name)))
            {
                if (seen.Add(step))
                {
                    string label =
                        step.Name is null ? $"a step before '{consumer.NearestName}'" : $"step '{step.Name}'";
                    found.Add(new LabeledStep(label, step));
                    pending.Enqueue((step, step.Name ?? consumer.NearestName));
                }
            }
        }
        return found.Count > 0
            ? found
            : throw Failure.Of("There is nothing to check: no step of an incremental generator fed an output.");
    }

    // The inputs of a pipeline, and the steps inside ForAttributeWithMetadataName.
    private static bool IsRoslyns(string? name) => name switch
    {
        null or AttributeTransform => false,
        WellKnownGeneratorInputs.Compilation
            or WellKnownGeneratorInputs.ParseOptions
            or WellKnownGeneratorInputs.AdditionalTexts
            or WellKnownGeneratorInputs.AnalyzerConfigOptions
            or WellKnownGeneratorInputs.MetadataReferences => true,
        _ => name.Contains("_ForAttribute", StringComparison.Ordinal),
    };
}
