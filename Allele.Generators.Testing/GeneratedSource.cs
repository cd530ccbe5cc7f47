namespace Allele.Generators.Testing;

/// <summary>One file that a generator added.</summary>
/// <param name="HintName">The name that the generator gave it.</param>
/// <param name="Text">Its content.</param>
public readonly record struct GeneratedSource(string HintName, string Text);
