using System.Collections.Concurrent;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Operations;

namespace Allele.FlatTree;

/// <summary>Writes what one file declares and uses, in the layout that src/scan/outline.c describes and reads.</summary>
internal sealed class OutlineWriter
{
    private readonly SemanticModel model;
    private readonly Symbols symbols;
    private readonly Marks? marks;
    private readonly Utf8Offsets offsets;
    private readonly HashSet<(int From, int To, LinkKind Kind, int Receiver)> links = [];
    private readonly List<int[]> regions = [];

    private OutlineWriter(SemanticModel model, ConcurrentDictionary<ISymbol, string> ids, bool withMarks)
    {
        this.model = model;
        symbols = new(ids);
        marks = withMarks ? new(symbols) : null;
        offsets = new(model.SyntaxTree.ToString());
    }

    public static byte[] Write(SemanticModel model, ConcurrentDictionary<ISymbol, string> ids, bool withMarks)
    {
        var self = new OutlineWriter(model, ids, withMarks);
        foreach (var node in model.SyntaxTree.GetRoot().DescendantNodes(HoldsMembers))
        {
            self.Visit(node);
        }

        using var stream = new MemoryStream();
        using var writer = new BinaryWriter(stream);
        writer.WriteList(self.symbols.Strings, writer.WriteText);
        List<int[]> links = [.. self.links.Select(link => (int[])[link.From, link.To, (int)link.Kind, link.Receiver])];
        foreach (var table in new[] { self.symbols.Records, links, self.regions, self.marks?.Records ?? [], self.marks?.Arguments ?? [] })
        {
            writer.WriteList(table, record => Array.ForEach(record, writer.Write));
        }

        return stream.ToArray();
    }

    public static bool HoldsMembers(SyntaxNode node) => node is CompilationUnitSyntax or BaseNamespaceDeclarationSyntax or BaseTypeDeclarationSyntax;

    private static ISymbol? Overridden(ISymbol member) => member switch
    {
        IMethodSymbol method => method.OverriddenMethod,
        IPropertySymbol property => property.OverriddenProperty,
        IEventSymbol signal => signal.OverriddenEvent,
        _ => null,
    };

    private void Visit(SyntaxNode node)
    {
        switch (node)
        {
            case BaseTypeDeclarationSyntax when model.GetDeclaredSymbol(node) is INamedTypeSymbol type:
                DeclareType(type, node);
                break;
            case DelegateDeclarationSyntax when model.GetDeclaredSymbol(node) is INamedTypeSymbol type:
                DeclareType(type, node);
                break;
            case GlobalStatementSyntax global:
                Declare(model.GetDeclaredSymbol(global.Parent!), global, global.Statement);
                break;
            case BaseFieldDeclarationSyntax fields:
                foreach (var field in fields.Declaration.Variables)
                {
                    var member = Declare(model.GetDeclaredSymbol(field), field, field.Initializer);
                    MarkInitialized(member, field.Initializer is not null && !fields.Modifiers.Any(SyntaxKind.ConstKeyword));
                }

                break;
            case BasePropertyDeclarationSyntax property:
                var initializer = (property as PropertyDeclarationSyntax)?.Initializer;
                SyntaxNode?[] parts = [.. property.AccessorList?.Accessors ?? [], property.ChildNodes().OfType<ArrowExpressionClauseSyntax>().FirstOrDefault(), initializer];
                MarkInitialized(Declare(model.GetDeclaredSymbol(node), node, parts), initializer is not null);
                break;
            case EnumMemberDeclarationSyntax or BaseMethodDeclarationSyntax:
                Declare(model.GetDeclaredSymbol(node), node, node);
                break;
        }
    }

    private void MarkInitialized(ISymbol? member, bool isInitialized) => symbols.Mark(member, isInitialized ? SymbolFlags.Initialized : 0);

    private void Link(ISymbol? from, ISymbol? to, LinkKind kind = LinkKind.Uses, ISymbol? receiver = null)
    {
        if (from is not null && symbols.Number(to) is > 0 and var target && symbols.Number(from) is > 0 and var source)
        {
            links.Add((source, target, kind, symbols.Number(receiver)));
        }
    }

    /// <param name="users">The members for which an attribute's work is done.</param>
    private void AddMarks(ISymbol marked, IEnumerable<ISymbol> users)
    {
        marks?.Add(marked);
        foreach (var use in marks is null ? [] : Uses.OfAttributes(marked))
        {
            foreach (var user in users)
            {
                Link(user, use.Symbol, use.Kind, use.Receiver);
            }
        }
    }

    private ISymbol? Declare(ISymbol? member, SyntaxNode region, params SyntaxNode?[] bodies)
    {
        if (symbols.Mark(member, SymbolFlags.Declared) is not (> 0 and var number))
        {
            return null;
        }

        var name = member!.Locations.FirstOrDefault(place => place.SourceTree == model.SyntaxTree)?.SourceSpan ?? region.Span;
        regions.Add([number, .. new[] { region.SpanStart, region.Span.End, name.Start, name.End }.Select(offsets.ToUtf8)]);
        AddMarks(member, [member]);
        foreach (var operation in bodies.OfType<SyntaxNode>().SelectMany(body => model.GetOperation(body).DescendantsAndSelf()))
        {
            foreach (var use in Uses.Of(operation, model))
            {
                Link(member, use.Symbol, use.Kind, use.Receiver);
            }
        }

        return member;
    }

    private void DeclareType(INamedTypeSymbol type, SyntaxNode node)
    {
        var primary = type.InstanceConstructors.FirstOrDefault(each => each.DeclaringSyntaxReferences.Any(place => place.GetSyntax() == node));
        var baseCall = (node as TypeDeclarationSyntax)?.BaseList?.Types.FirstOrDefault() as PrimaryConstructorBaseTypeSyntax;
        if (baseCall is not null)
        {
            Declare(primary, baseCall, baseCall);
        }

        // One part of a partial type speaks for all.
        if (type.DeclaringSyntaxReferences[0].GetSyntax() != node)
        {
            return;
        }

        symbols.Mark(type, SymbolFlags.Declared);
        AddMarks(type, type.InstanceConstructors);
        Link(type, type.BaseType, LinkKind.Inherits);
        foreach (var member in type.GetMembers().Where(member => member is not INamedTypeSymbol and not IFieldSymbol { IsImplicitlyDeclared: true }))
        {
            symbols.Mark(member, SymbolFlags.Declared);
            Link(member, (member as IMethodSymbol)?.AssociatedSymbol);
            for (var hidden = Overridden(member); hidden is not null; hidden = Overridden(hidden))
            {
                Link(hidden, member, LinkKind.OverriddenBy);
            }
        }

        foreach (var constructor in type.InstanceConstructors)
        {
            LinkImplicitCalls(constructor, type);
        }

        foreach (var member in type.Interfaces.SelectMany(role => role.AllInterfaces.Add(role)).SelectMany(role => role.GetMembers()))
        {
            if (member is not IMethodSymbol { AssociatedSymbol: not null })
            {
                Link(member, type.FindImplementationForInterfaceMember(member), LinkKind.OverriddenBy);
            }
        }
    }

    private void LinkImplicitCalls(IMethodSymbol constructor, INamedTypeSymbol type)
    {
        var hasCall = constructor.DeclaringSyntaxReferences.Any(place => place.GetSyntax() is ConstructorDeclarationSyntax { Initializer: not null });
        if (!hasCall && type.BaseType is { SpecialType: SpecialType.None } parent)
        {
            Link(constructor, parent.InstanceConstructors.OrderBy(each => each.Parameters.Length)
                .FirstOrDefault(each => each.Parameters.All(parameter => parameter.IsOptional || parameter.IsParams)));
        }

        foreach (var use in type.Interfaces.Add(type.BaseType!).SelectMany(Uses.TypeArguments))
        {
            Link(constructor, use.Symbol, use.Kind, use.Receiver);
        }
    }
}
