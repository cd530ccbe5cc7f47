namespace Allele.Generators.Testing;

/// <summary>A step, and what a failure calls it.</summary>
internal readonly record struct LabeledStep(string Label, IncrementalGeneratorRunStep Step);
