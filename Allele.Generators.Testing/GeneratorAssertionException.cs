namespace Allele.Generators.Testing;

/// <summary>A check failed. Every test framework reports this as a failed test.</summary>
/// <param name="message">What was expected, and what was found.</param>
public sealed class GeneratorAssertionException(string message) : Exception(message);
