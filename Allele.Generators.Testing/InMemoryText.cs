using Microsoft.CodeAnalysis.Text;

namespace Allele.Generators.Testing;

/// <summary>An additional file that is not on disk.</summary>
internal sealed class InMemoryText(TestFile file) : AdditionalText
{
    private readonly SourceText text = Compilations.Text(file);

    public override string Path => file.Path;

    public override SourceText GetText(CancellationToken cancellationToken = default) => text;
}
