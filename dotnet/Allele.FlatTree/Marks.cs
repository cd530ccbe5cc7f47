using Microsoft.CodeAnalysis;

namespace Allele.FlatTree;

/// <summary>The attributes of one file's outline, with their arguments.</summary>
internal sealed class Marks(Symbols symbols)
{
    private readonly Dictionary<ISymbol, int> lineages = new(SymbolEqualityComparer.Default);

    public List<int[]> Records { get; } = [];

    public List<int[]> Arguments { get; } = [];

    public void Add(ISymbol owner)
    {
        Add(owner, 0, owner);
        foreach (var parameter in (owner as IMethodSymbol)?.Parameters.ToArray() ?? [])
        {
            Add(owner, parameter.Ordinal + 1, parameter);
        }
    }

    private static IEnumerable<INamedTypeSymbol> Ancestry(INamedTypeSymbol? type)
    {
        for (; type is not null; type = type.BaseType)
        {
            yield return type;
        }
    }

    private void Add(ISymbol owner, int position, ISymbol marked)
    {
        foreach (var attribute in marked.GetAttributes())
        {
            if (attribute is not { AttributeClass: { } type, AttributeConstructor: { } constructor })
            {
                continue;
            }

            if (!lineages.TryGetValue(type, out var lineage))
            {
                lineages[type] = lineage = symbols.Number(string.Join(" ", Ancestry(type).Concat(type.AllInterfaces)
                    .Select(each => $"{symbols.IdOf(each)}@{each.ContainingAssembly?.Name}")));
            }

            Records.Add([symbols.Number(owner), position, lineage]);
            Arguments.AddRange(type.TypeArguments.Select(argument => (int[])[Records.Count - 1, 0, symbols.Number(symbols.IdOf(argument)), 0]));
            Arguments.AddRange(constructor.Parameters.Zip(attribute.ConstructorArguments, (parameter, value) => Argument(parameter.Name, value)));
            Arguments.AddRange(attribute.NamedArguments.Select(named => Argument(named.Key, named.Value)));
        }
    }

    private int[] Argument(string name, TypedConstant constant)
    {
        var (value, length) = constant switch
        {
            { Kind: TypedConstantKind.Array } => ("", constant.IsNull ? 1 : constant.Values.Length),
            { Value: ITypeSymbol type } => (symbols.IdOf(type), 1),
            { Value: float or double } => ("real", 1),
            _ => (Facts.Spell(constant.Value), 1),
        };
        return [Records.Count - 1, symbols.Number(name), symbols.Number(value), length];
    }
}
