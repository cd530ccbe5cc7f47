using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Allele.FlatTree;

/// <summary>Writes one file's typed syntax tree in the layout that src/compiler/tree.c describes and reads.</summary>
internal sealed class TreeWriter
{
    private static readonly Facts Nothing = new();

    private readonly Dictionary<string, int> strings = new() { [""] = 0 };
    private readonly Dictionary<ITypeSymbol, int> typeNumbers = new(SymbolEqualityComparer.Default);
    private readonly List<int[]> types = [];

    public static string NameOf(ITypeSymbol? type) => type?.ToDisplayString(SymbolDisplayFormat.FullyQualifiedFormat) ?? "";

    /// <summary>The second model is asked only whether the right side of a <c>??</c> may be null.</summary>
    /// <param name="stubs">Members that keep their span, but have no kind, facts or children.</param>
    public static byte[] Write(SemanticModel model, Lazy<SemanticModel> nullableModel, HashSet<SyntaxNode>? stubs = null)
    {
        bool IsWhole(SyntaxNode node) => stubs?.Contains(node) != true;
        var self = new TreeWriter();
        var facts = Facts.Gather(model, nullableModel, IsWhole);
        var root = model.SyntaxTree.GetRoot();
        var offsets = new Utf8Offsets(model.SyntaxTree.ToString());
        var numbers = new Dictionary<SyntaxNode, int>();
        var nodes = new List<int[]>();
        foreach (var node in root.DescendantNodesAndSelf(IsWhole))
        {
            numbers[node] = nodes.Count;
            var kind = IsWhole(node) ? node.Kind() : SyntaxKind.IncompleteMember;
            nodes.Add(self.Record(node, kind, node.Parent is null ? 0 : numbers[node.Parent], facts.TryGetValue(node, out var known) ? known : Nothing, offsets));
        }

        var directives = new List<int[]>();
        for (var directive = root.GetFirstDirective(); directive is not null; directive = directive.GetNextDirective())
        {
            directives.Add([self.Number(directive.Kind().ToString()), offsets.ToUtf8(directive.SpanStart)]);
        }

        using var stream = new MemoryStream();
        using var writer = new BinaryWriter(stream);
        writer.WriteList(self.strings.OrderBy(entry => entry.Value).Select(entry => entry.Key).ToArray(), writer.WriteText);
        foreach (var table in new[] { self.types, nodes, directives })
        {
            writer.WriteList(table, record => Array.ForEach(record, writer.Write));
        }

        return stream.ToArray();
    }

    private int[] Record(SyntaxNode node, SyntaxKind kind, int parent, Facts facts, Utf8Offsets offsets)
    {
        var flags = facts.Flags | node switch
        {
            ExpressionSyntax => NodeFlags.Expression,
            StatementSyntax => NodeFlags.Statement,
            MemberDeclarationSyntax => NodeFlags.Member,
            _ => NodeFlags.None,
        };
        SyntaxToken main = default;
        foreach (var child in node.ChildNodesAndTokens())
        {
            main = child.IsToken && (main.RawKind == 0 || child.IsKind(SyntaxKind.IdentifierToken)) ? child.AsToken() : main;
            flags |= child.Kind() switch
            {
                SyntaxKind.ConstKeyword => NodeFlags.Const,
                SyntaxKind.AsyncKeyword => NodeFlags.Async,
                SyntaxKind.UsingKeyword => NodeFlags.Using,
                SyntaxKind.RefKeyword or SyntaxKind.InKeyword => NodeFlags.Ref,
                SyntaxKind.OutKeyword => NodeFlags.Out,
                _ => NodeFlags.None,
            };
        }

        var token = main.RawKind == 0 ? new(node.SpanStart, 0) : main.Span;
        return
        [
            Number(kind.ToString()), parent, offsets.ToUtf8(node.SpanStart), offsets.ToUtf8(node.Span.End),
            offsets.ToUtf8(token.Start), offsets.ToUtf8(token.End), (int)flags,
            Number(facts.Type), Number(facts.Converted), Number(facts.Symbol), Number(facts.Value),
        ];
    }

    private int Number(string text) => strings.TryGetValue(text, out var number) ? number : strings[text] = strings.Count;

    private int Number(ITypeSymbol? type)
    {
        if (type is null)
        {
            return 0;
        }

        if (!typeNumbers.TryGetValue(type, out var number))
        {
            var element = Number(type switch
            {
                IArrayTypeSymbol array => array.ElementType,
                INamedTypeSymbol { TypeArguments: { Length: 1 } arguments } => arguments[0],
                _ => null,
            });
            types.Add(
            [
                Number(NameOf(type)), Number(type.TypeKind.ToString()), Number(type.OriginalDefinition.SpecialType.ToString()), element,
                Number(string.Join(" ", type.AllInterfaces.Prepend(type).Select(each => each.MetadataName))),
            ]);
            typeNumbers[type] = number = types.Count;
        }

        return number;
    }
}
