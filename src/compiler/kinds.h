// The kinds of syntax node that allele tells apart, by Roslyn's names, with each one's operator and precedence.
#pragma once

#include <glib.h>

typedef enum {
    PRECEDENCE_ASSIGNMENT, // also lambdas, queries and `throw`
    PRECEDENCE_CONDITIONAL,
    PRECEDENCE_COALESCE,
    PRECEDENCE_OR, // also the `or` of patterns
    PRECEDENCE_AND,
    PRECEDENCE_BIT_OR,
    PRECEDENCE_BIT_XOR,
    PRECEDENCE_BIT_AND,
    PRECEDENCE_EQUALITY,
    PRECEDENCE_RELATIONAL,
    PRECEDENCE_SHIFT,
    PRECEDENCE_ADDITIVE,
    PRECEDENCE_MULTIPLICATIVE,
    PRECEDENCE_SWITCH, // also `with`
    PRECEDENCE_RANGE,
    PRECEDENCE_UNARY,
    PRECEDENCE_PRIMARY,
} Precedence;

// clang-format off
#define OPERATOR_KINDS(X) \
    X(SimpleAssignmentExpression, "=", ASSIGNMENT) X(CoalesceAssignmentExpression, "?\?=", ASSIGNMENT) \
    X(AddAssignmentExpression, "+=", ASSIGNMENT) X(SubtractAssignmentExpression, "-=", ASSIGNMENT) \
    X(MultiplyAssignmentExpression, "*=", ASSIGNMENT) X(DivideAssignmentExpression, "/=", ASSIGNMENT) \
    X(ModuloAssignmentExpression, "%=", ASSIGNMENT) X(AndAssignmentExpression, "&=", ASSIGNMENT) \
    X(OrAssignmentExpression, "|=", ASSIGNMENT) X(ExclusiveOrAssignmentExpression, "^=", ASSIGNMENT) \
    X(LeftShiftAssignmentExpression, "<<=", ASSIGNMENT) X(RightShiftAssignmentExpression, ">>=", ASSIGNMENT) \
    X(UnsignedRightShiftAssignmentExpression, ">>>=", ASSIGNMENT) \
    X(SimpleLambdaExpression, "", ASSIGNMENT) X(ParenthesizedLambdaExpression, "", ASSIGNMENT) \
    X(QueryExpression, "", ASSIGNMENT) X(ThrowExpression, "", ASSIGNMENT) X(RefExpression, "", ASSIGNMENT) \
    X(ConditionalExpression, "?", CONDITIONAL) X(CoalesceExpression, "??", COALESCE) \
    X(LogicalOrExpression, "||", OR) X(OrPattern, "or", OR) \
    X(LogicalAndExpression, "&&", AND) X(AndPattern, "and", AND) \
    X(BitwiseOrExpression, "|", BIT_OR) X(ExclusiveOrExpression, "^", BIT_XOR) X(BitwiseAndExpression, "&", BIT_AND) \
    X(EqualsExpression, "==", EQUALITY) X(NotEqualsExpression, "!=", EQUALITY) \
    X(LessThanExpression, "<", RELATIONAL) X(LessThanOrEqualExpression, "<=", RELATIONAL) \
    X(GreaterThanExpression, ">", RELATIONAL) X(GreaterThanOrEqualExpression, ">=", RELATIONAL) \
    X(IsExpression, "is", RELATIONAL) X(AsExpression, "as", RELATIONAL) X(IsPatternExpression, "is", RELATIONAL) \
    X(LeftShiftExpression, "<<", SHIFT) X(RightShiftExpression, ">>", SHIFT) \
    X(UnsignedRightShiftExpression, ">>>", SHIFT) \
    X(AddExpression, "+", ADDITIVE) X(SubtractExpression, "-", ADDITIVE) \
    X(MultiplyExpression, "*", MULTIPLICATIVE) X(DivideExpression, "/", MULTIPLICATIVE) \
    X(ModuloExpression, "%", MULTIPLICATIVE) \
    X(SwitchExpression, "switch", SWITCH) X(WithExpression, "with", SWITCH) X(RangeExpression, "..", RANGE) \
    X(UnaryPlusExpression, "+", UNARY) X(UnaryMinusExpression, "-", UNARY) X(BitwiseNotExpression, "~", UNARY) \
    X(LogicalNotExpression, "!", UNARY) X(PreIncrementExpression, "++", UNARY) X(PreDecrementExpression, "--", UNARY) \
    X(AddressOfExpression, "&", UNARY) X(PointerIndirectionExpression, "*", UNARY) X(IndexExpression, "^", UNARY) \
    X(CastExpression, "", UNARY) X(AwaitExpression, "await", UNARY) X(NotPattern, "not", UNARY) \
    X(PostIncrementExpression, "++", PRIMARY) X(PostDecrementExpression, "--", PRIMARY) \
    X(TrueLiteralExpression, "true", PRIMARY) X(FalseLiteralExpression, "false", PRIMARY) \
    X(CheckedExpression, "checked", PRIMARY) X(UncheckedExpression, "unchecked", PRIMARY) \
    X(CheckedStatement, "checked", PRIMARY) X(UncheckedStatement, "unchecked", PRIMARY)

#define PLAIN_KINDS(X) \
    X(NumericLiteralExpression) X(CharacterLiteralExpression) X(StringLiteralExpression) \
    X(Utf8StringLiteralExpression) X(NullLiteralExpression) X(DefaultLiteralExpression) \
    X(InterpolatedStringExpression) X(Interpolation) X(InterpolationAlignmentClause) \
    X(IdentifierName) X(GenericName) X(QualifiedName) X(SimpleMemberAccessExpression) \
    X(PointerMemberAccessExpression) X(ElementAccessExpression) X(ImplicitElementAccess) \
    X(ConditionalAccessExpression) X(MemberBindingExpression) X(ElementBindingExpression) \
    X(InvocationExpression) X(ArgumentList) X(BracketedArgumentList) X(Argument) X(NameColon) \
    X(ParenthesizedExpression) X(SuppressNullableWarningExpression) X(TupleExpression) X(DeclarationExpression) \
    X(ObjectCreationExpression) X(ImplicitObjectCreationExpression) X(AnonymousObjectMemberDeclarator) \
    X(ArrayCreationExpression) X(ImplicitArrayCreationExpression) X(ArrayType) X(ArrayRankSpecifier) \
    X(OmittedArraySizeExpression) X(StackAllocArrayCreationExpression) X(ImplicitStackAllocArrayCreationExpression) \
    X(ArrayInitializerExpression) X(CollectionInitializerExpression) X(ObjectInitializerExpression) \
    X(WithInitializerExpression) X(ComplexElementInitializerExpression) X(CollectionExpression) \
    X(AnonymousMethodExpression) X(SwitchExpressionArm) X(QueryBody) X(WhenClause) \
    X(RelationalPattern) X(ConstantPattern) X(ParenthesizedPattern) X(DeclarationPattern) X(TypePattern) \
    X(SingleVariableDesignation) \
    X(Block) X(ExpressionStatement) X(LocalDeclarationStatement) X(LocalFunctionStatement) X(LabeledStatement) \
    X(IfStatement) X(WhileStatement) X(DoStatement) X(ForStatement) X(ForEachStatement) X(ForEachVariableStatement) \
    X(SwitchStatement) X(SwitchSection) X(CaseSwitchLabel) X(UsingStatement) X(FixedStatement) X(CatchClause) \
    X(ReturnStatement) X(BreakStatement) X(ContinueStatement) X(ThrowStatement) X(YieldReturnStatement) \
    X(YieldBreakStatement) X(GotoStatement) X(GotoCaseStatement) X(GotoDefaultStatement) \
    X(VariableDeclaration) X(VariableDeclarator) X(EqualsValueClause) X(ArrowExpressionClause) \
    X(ParameterList) X(BracketedParameterList) X(Parameter) X(AttributeList) X(Attribute) X(AttributeArgumentList) \
    X(AttributeArgument) X(NameEquals) X(UsingDirective) X(BaseList) \
    X(CompilationUnit) X(GlobalStatement) X(StructDeclaration) X(RecordStructDeclaration) X(EnumMemberDeclaration) \
    X(FieldDeclaration) X(PropertyDeclaration) X(IndexerDeclaration) X(MethodDeclaration) X(ConstructorDeclaration) \
    X(DestructorDeclaration) X(OperatorDeclaration) X(ConversionOperatorDeclaration) X(GetAccessorDeclaration) \
    X(SetAccessorDeclaration) X(InitAccessorDeclaration) X(AddAccessorDeclaration) X(RemoveAccessorDeclaration) \
    X(AccessorList) X(CasePatternSwitchLabel) \
    X(IfDirectiveTrivia) X(ElifDirectiveTrivia) X(ElseDirectiveTrivia) X(EndIfDirectiveTrivia) \
    X(RegionDirectiveTrivia) X(EndRegionDirectiveTrivia) X(LineDirectiveTrivia) X(LineSpanDirectiveTrivia)

typedef enum {
    OtherKind,
#define X(name, ...) name,
    OPERATOR_KINDS(X) PLAIN_KINDS(X)
#undef X
    KIND_COUNT
} Kind;
// clang-format on

typedef struct {
    const char *name;
    const char *token; // empty if it has no operator
    Precedence precedence;
} KindInfo;

extern const KindInfo kind_infos[KIND_COUNT];

Kind kind_from_name(const char *name);
