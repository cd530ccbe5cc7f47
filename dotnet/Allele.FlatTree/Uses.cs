using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Operations;

namespace Allele.FlatTree;

/// <summary>Mirrors LinkKind in src/scan/outline.h, which explains each.</summary>
internal enum LinkKind
{
    Uses,
    Names,
    Passes,
    OverriddenBy,
    Inherits,
}

/// <summary>The symbols that code uses, by name or through a pattern of the language.</summary>
internal static class Uses
{
    public readonly record struct Use(ISymbol? Symbol, LinkKind Kind = LinkKind.Uses, ISymbol? Receiver = null);

    public static IEnumerable<Use> Of(IOperation operation, SemanticModel model) => operation switch
    {
        IInvocationOperation call => [.. Member(call.TargetMethod), .. TypeArguments(call.TargetMethod)],
        IObjectCreationOperation creation => [new(creation.Constructor), new(creation.Type), .. TypeArguments(creation.Type)],
        IMethodReferenceOperation group => [new(group.Method, LinkKind.Names), .. TypeArguments(group.Method)],
        IMemberReferenceOperation reference => Member(reference.Member),
        IConversionOperation { IsImplicit: false } cast => All(cast.OperatorMethod, cast.Type),
        IConversionOperation { OperatorMethod: { } method } => All(method),
        IBinaryOperation { OperatorMethod: { } method } => All(method),
        IUnaryOperation { OperatorMethod: { } method } => All(method),
        IIncrementOrDecrementOperation { OperatorMethod: { } method } => All(method),
        ICompoundAssignmentOperation step => All(step.OperatorMethod, step.InConversion.MethodSymbol, step.OutConversion.MethodSymbol),
        ICoalesceOperation choice => All(choice.ValueConversion.MethodSymbol),
        ITypeOfOperation { TypeOperand: var type } => [new(type), .. Constructors(type, (operation.Parent as IArgumentOperation)?.Parameter?.ContainingSymbol)],
        IIsTypeOperation test => All(test.TypeOperand),
        IDeclarationPatternOperation pattern => All(pattern.MatchedType),
        ITypePatternOperation pattern => All(pattern.MatchedType),
        IRecursivePatternOperation pattern => All(pattern.DeconstructSymbol),
        IListPatternOperation pattern => All(pattern.LengthSymbol, pattern.IndexerSymbol),
        ISlicePatternOperation pattern => All(pattern.SliceSymbol),
        IImplicitIndexerReferenceOperation index => All(index.LengthSymbol, index.IndexerSymbol),
        IWithOperation { Type: INamedTypeSymbol type } => All([.. type.InstanceConstructors.Where(each => each.Parameters is { Length: 1 } only && Is(only[0].Type, type))]),
        IVariableDeclaratorOperation { Symbol: { IsUsing: true } local } => Disposal(local.Type),
        IUsingOperation use => Disposal(use.Resources.Type),
        IForEachLoopOperation { Syntax: CommonForEachStatementSyntax loop } => Loop(model, loop),
        IDeconstructionAssignmentOperation { Syntax: AssignmentExpressionSyntax assignment } => Parts(model.GetDeconstructionInfo(assignment)),
        IAwaitOperation { Syntax: AwaitExpressionSyntax wait } when model.GetAwaitExpressionInfo(wait) is var info =>
            All(info.GetAwaiterMethod, info.IsCompletedProperty, info.GetResultMethod),
        IInvalidOperation or IDynamicInvocationOperation or IDynamicObjectCreationOperation or IDynamicIndexerAccessOperation
            when model.GetSymbolInfo(operation.Syntax) is var info => All([info.Symbol, .. info.CandidateSymbols]),

        // The oldest Roslyn has no operation for a collection expression.
        { Syntax: CollectionExpressionSyntax, IsImplicit: false, Type: INamedTypeSymbol type } => All([.. type.InstanceConstructors, .. type.GetMembers("Add")]),
        _ => [],
    };

    /// <summary>A type argument's constructors. A <c>new()</c> constraint says that the one without parameters runs.</summary>
    public static IEnumerable<Use> TypeArguments(ISymbol? generic)
    {
        var (parameters, arguments) = generic switch
        {
            IMethodSymbol method => (method.TypeParameters, method.TypeArguments),
            INamedTypeSymbol type => (type.TypeParameters, type.TypeArguments),
            _ => default,
        };
        return parameters.IsDefaultOrEmpty ? [] : arguments.SelectMany((argument, i) => Constructors(argument, generic).Select(use =>
            parameters[i].HasConstructorConstraint && use.Symbol is IMethodSymbol { Parameters.IsEmpty: true } ? new(use.Symbol) : use));
    }

    /// <summary>The constructors of the types that a symbol's attributes name, and for a class of those that its own take.</summary>
    public static IEnumerable<Use> OfAttributes(ISymbol marked)
    {
        var taken = (marked as INamedTypeSymbol)?.InstanceConstructors.SelectMany(each => each.Parameters).Select(each => each.Type) ?? [];
        return marked.GetAttributes().SelectMany(attribute => attribute.ConstructorArguments.SelectMany(TypesIn)
            .Concat(attribute.AttributeClass?.TypeArguments.ToArray() ?? []).Concat(taken).SelectMany(type => Constructors(type, attribute.AttributeClass)));
    }

    private static IEnumerable<ITypeSymbol> TypesIn(TypedConstant constant) => constant switch
    {
        { Kind: TypedConstantKind.Array } => constant.IsNull ? [] : constant.Values.SelectMany(TypesIn),
        { Value: ITypeSymbol type } => [type],
        _ => [],
    };

    private static bool Is(ISymbol first, ISymbol second) => SymbolEqualityComparer.Default.Equals(first, second);

    private static IEnumerable<Use> All(params ISymbol?[] symbols) => symbols.Select(symbol => new Use(symbol));

    private static Use[] Member(ISymbol member) => member.IsStatic ? [new(member), new(member.ContainingType)] : [new(member)];

    private static IEnumerable<Use> Constructors(ITypeSymbol type, ISymbol? receiver) =>
        type is INamedTypeSymbol { SpecialType: SpecialType.None } named && receiver is not null
            ? named.InstanceConstructors.Select(constructor => new Use(constructor, LinkKind.Passes, receiver))
            : [];

    private static IEnumerable<Use> Disposal(ITypeSymbol? type) => type is null ? [] : All([.. type.GetMembers("Dispose"), .. type.GetMembers("DisposeAsync")]);

    private static IEnumerable<Use> Loop(SemanticModel model, CommonForEachStatementSyntax loop)
    {
        var info = model.GetForEachStatementInfo(loop);
        return All(info.GetEnumeratorMethod, info.MoveNextMethod, info.CurrentProperty, info.DisposeMethod, info.ElementConversion.MethodSymbol)
            .Concat(loop is ForEachVariableStatementSyntax parts ? Parts(model.GetDeconstructionInfo(parts)) : []);
    }

    private static IEnumerable<Use> Parts(DeconstructionInfo info) => info.Nested.SelectMany(Parts).Prepend(new(info.Method));
}
