using System.Collections.Concurrent;
using Microsoft.CodeAnalysis;

namespace Allele.FlatTree;

/// <summary>Mirrors SymbolFlags in src/scan/outline.h, which explains each.</summary>
[Flags]
internal enum SymbolFlags
{
    None = 0,
    Static = 1 << 0,
    Constructor = 1 << 1,
    ValueType = 1 << 2,
    Initialized = 1 << 3,
    Declared = 1 << 4,
}

/// <summary>The symbols of one file's outline, numbered from 1, and its strings, numbered from 0.</summary>
/// <param name="ids">Shared by all files, since an id is dear to spell.</param>
internal sealed class Symbols(ConcurrentDictionary<ISymbol, string> ids)
{
    private const int FlagsColumn = 3;

    private readonly Dictionary<string, int> stringNumbers = new() { [""] = 0 };
    private readonly Dictionary<ISymbol, int> numbers = new(SymbolEqualityComparer.Default);

    public List<string> Strings { get; } = [""];

    public List<int[]> Records { get; } = [];

    /// <summary>The generic definition, and an extension method in its static form.</summary>
    public static ISymbol DefinitionOf(ISymbol symbol) => ((symbol as IMethodSymbol)?.ReducedFrom ?? symbol).OriginalDefinition;

    public string IdOf(ISymbol symbol) => ids.GetOrAdd(DefinitionOf(symbol), definition => DocumentationCommentId.CreateDeclarationId(definition) ?? "");

    public int Number(string text)
    {
        if (!stringNumbers.TryGetValue(text, out var number))
        {
            stringNumbers[text] = number = Strings.Count;
            Strings.Add(text);
        }

        return number;
    }

    /// <summary>0 for what has no id, such as an array, a local function or a member of an anonymous type.</summary>
    public int Number(ISymbol? symbol)
    {
        if (symbol is not (INamedTypeSymbol or IMethodSymbol or IPropertySymbol or IFieldSymbol or IEventSymbol)
            or INamedTypeSymbol { IsAnonymousType: true } or IErrorTypeSymbol or { ContainingType.IsAnonymousType: true }
            or IFieldSymbol { ContainingType.IsTupleType: true }
            or IMethodSymbol { MethodKind: MethodKind.LocalFunction or MethodKind.AnonymousFunction or MethodKind.BuiltinOperator or MethodKind.FunctionPointerSignature })
        {
            return 0;
        }

        symbol = DefinitionOf(symbol);
        if (!numbers.TryGetValue(symbol, out var number))
        {
            var method = symbol as IMethodSymbol;
            var flags = (symbol.IsStatic ? SymbolFlags.Static : 0)
                | (method?.MethodKind is MethodKind.Constructor or MethodKind.StaticConstructor ? SymbolFlags.Constructor : 0)
                | (symbol is INamedTypeSymbol { IsValueType: true } ? SymbolFlags.ValueType : 0);
            int[] record =
            [
                Number(IdOf(symbol)), Number(symbol.Name), Number(symbol.ContainingAssembly?.Name ?? ""), (int)flags,
                Number(symbol.ContainingType), method?.Parameters.Length ?? 0,
            ];
            Records.Add(record);
            numbers[symbol] = number = Records.Count;
        }

        return number;
    }

    public int Mark(ISymbol? symbol, SymbolFlags flags)
    {
        var number = Number(symbol);
        if (number > 0)
        {
            Records[number - 1][FlagsColumn] |= (int)flags;
        }

        return number;
    }
}
