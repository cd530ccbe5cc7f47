using System.Globalization;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Operations;

namespace Allele.FlatTree;

/// <summary>Mirrors NodeFlags in src/compiler/tree.h, which explains each.</summary>
[Flags]
internal enum NodeFlags
{
    None = 0,
    Expression = 1 << 0,
    Statement = 1 << 1,
    Member = 1 << 2,
    Const = 1 << 3,
    Async = 1 << 4,
    Using = 1 << 5,
    Ref = 1 << 6,
    Out = 1 << 7,
    Constant = 1 << 8,
    Discarded = 1 << 9,
    Quoted = 1 << 10,
    QuotesArguments = 1 << 11,
    UserOperator = 1 << 12,
    MaybeNull = 1 << 13,
    Params = 1 << 14,
    NoVariable = 1 << 15,
    Checked = 1 << 16,
    PassesLine = 1 << 17,
}

/// <summary>What the compiler knows about one syntax node.</summary>
internal sealed class Facts
{
    public NodeFlags Flags { get; set; }

    public ITypeSymbol? Type { get; set; }

    public ITypeSymbol? Converted { get; set; }

    public string Symbol { get; set; } = "";

    public string Value { get; set; } = "";

    /// <summary>Binds member by member, which is several times faster than asking about each node.</summary>
    public static Dictionary<SyntaxNode, Facts> Gather(SemanticModel model, Lazy<SemanticModel> nullableModel, Func<SyntaxNode, bool> isWanted)
    {
        var all = new Dictionary<SyntaxNode, Facts>();
        Facts Of(SyntaxNode node) => all.TryGetValue(node, out var facts) ? facts : all[node] = new Facts();

        foreach (var node in model.SyntaxTree.GetRoot().DescendantNodesAndSelf(node => node is not (StatementSyntax or ExpressionSyntax) && isWanted(node)).Where(isWanted))
        {
            if (node is MemberDeclarationSyntax or AccessorDeclarationSyntax or VariableDeclaratorSyntax)
            {
                Of(node).Declare(model.GetDeclaredSymbol(node));
            }

            if (node is BaseMethodDeclarationSyntax or AccessorDeclarationSyntax or EqualsValueClauseSyntax or CompilationUnitSyntax
                or PrimaryConstructorBaseTypeSyntax or AttributeSyntax or ArrowExpressionClauseSyntax { Parent: BasePropertyDeclarationSyntax })
            {
                foreach (var operation in model.GetOperation(node).DescendantsAndSelf())
                {
                    Of(operation.Syntax).Learn(operation);
                    if (operation is ICoalesceOperation { Syntax: BinaryExpressionSyntax { Right: var fallback } })
                    {
                        var twin = nullableModel.Value.SyntaxTree.GetRoot().FindNode(fallback.Span, getInnermostNodeForTie: true);
                        Of(fallback).Set(NodeFlags.MaybeNull, nullableModel.Value.GetTypeInfo(twin).Nullability.FlowState == NullableFlowState.MaybeNull);
                    }
                }
            }
        }

        return all;
    }

    public static string Spell(object? constant) => Convert.ToString(constant, CultureInfo.InvariantCulture) ?? "";

    private static string NameOf(ISymbol? symbol) =>
        symbol is null ? "" : $"{symbol.ContainingNamespace}.{symbol.ContainingType?.Name}.{symbol.Name}";

    private static bool IsFilledBy(IOperation operation, string attributeClass) =>
        operation is IArgumentOperation { ArgumentKind: ArgumentKind.DefaultValue } argument
        && argument.Parameter!.GetAttributes().Any(attribute => attribute.AttributeClass?.Name == attributeClass);

    private void Set(NodeFlags flag, bool on) => Flags |= on ? flag : NodeFlags.None;

    private void Declare(ISymbol? symbol)
    {
        // A generator's files have relative paths, and what it marks on its part of a partial type is not the user's word.
        Value = string.Join(" ", symbol?.GetAttributes()
            .Where(attribute => Path.IsPathRooted(attribute.ApplicationSyntaxReference?.SyntaxTree.FilePath))
            .Select(attribute => attribute.AttributeClass?.Name) ?? []);
        if (symbol is IMethodSymbol method)
        {
            Type = method.ReturnType;
            Set(NodeFlags.Ref, method.RefKind != RefKind.None);
        }
    }

    private void Learn(IOperation operation)
    {
        Set(NodeFlags.Discarded, operation.Parent is IExpressionStatementOperation);
        Set(NodeFlags.Quoted, operation is IAnonymousFunctionOperation
            && (operation.Parent as IConversionOperation)?.Type?.ContainingNamespace?.Name == "Expressions");
        Set(NodeFlags.QuotesArguments, operation.ChildOperations.Any(child => IsFilledBy(child, "CallerArgumentExpressionAttribute")));
        Set(NodeFlags.PassesLine, IsFilledBy(operation, "CallerLineNumberAttribute"));
        if (operation.IsImplicit && operation is not IArrayCreationOperation { Syntax: InitializerExpressionSyntax })
        {
            return;
        }

        Converted = Type = operation.Type ?? Type;
        for (var outer = operation.Parent;
             outer is { IsImplicit: true } and (IConversionOperation or IDelegateCreationOperation or IInterpolatedStringHandlerCreationOperation);
             outer = outer.Parent)
        {
            Converted = outer.Type;
        }

        if (operation.ConstantValue is { HasValue: true, Value: var constant })
        {
            Flags |= NodeFlags.Constant;

            // The inner sums of a long concatenation would take space by the square of its length.
            Value = constant is string && operation is IBinaryOperation { Parent: IBinaryOperation } ? "" : Spell(constant);
        }

        Set(NodeFlags.Checked, operation is IBinaryOperation { IsChecked: true });
        switch (operation)
        {
            case IAnonymousFunctionOperation lambda:
                Declare(lambda.Symbol);
                break;
            case ILocalFunctionOperation function:
                Declare(function.Symbol);
                break;
            case IInvocationOperation call:
                Symbol = NameOf(call.TargetMethod);
                Set(NodeFlags.Ref, call.TargetMethod.RefKind != RefKind.None);
                break;
            case IObjectCreationOperation creation:
                Symbol = NameOf(creation.Constructor);
                break;
            case IMemberReferenceOperation reference:
                Symbol = NameOf(reference.Member);
                break;
            case IArgumentOperation { Parameter: { } parameter }:
                Symbol = parameter.Name;
                Converted = Type = parameter.Type;
                Set(NodeFlags.Params, parameter.IsParams);
                break;
            case IDiscardOperation:
                Flags |= NodeFlags.NoVariable;
                break;
            case IConditionalOperation { IsRef: true } or ISimpleAssignmentOperation { IsRef: true }:
                Flags |= NodeFlags.Ref;
                break;
            case IBinaryOperation { OperatorMethod: not null } or IUnaryOperation { OperatorMethod: not null }
                or ICompoundAssignmentOperation { OperatorMethod: not null } or IIncrementOrDecrementOperation { OperatorMethod: not null }:
                Flags |= NodeFlags.UserOperator;
                break;
        }
    }
}
