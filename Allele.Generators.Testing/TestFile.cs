namespace Allele.Generators.Testing;

/// <summary>An input file: C# source, or an additional file.</summary>
/// <param name="Path">The path that generators and analyzers see. Nothing is read from disk.</param>
/// <param name="Text">Its content.</param>
public sealed record TestFile(string Path, string Text);
