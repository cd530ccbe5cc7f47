#include "compiler/syntax.h"

#include <string.h>

gboolean node_is_one_of(const Node *node, const Kind *kinds) {
    for (; node && *kinds != OtherKind; kinds++)
        if (node->kind == *kinds)
            return TRUE;
    return FALSE;
}

const Node *node_child(const Node *node, guint index) {
    FOR_CHILDREN(child, node)
        if (index-- == 0)
            return child;
    return NULL;
}

const Node *node_last_child(const Node *node) {
    const Node *last = NULL;
    FOR_CHILDREN(child, node)
        last = child;
    return last;
}

const Node *node_child_of_kind(const Node *node, Kind kind) {
    FOR_CHILDREN(child, node)
        if (child->kind == kind)
            return child;
    return NULL;
}

const Node *node_next_sibling(const Node *node) {
    return node->parent && node->after < node->parent->after ? node->after : NULL;
}

guint node_child_count(const Node *node) {
    guint count = 0;
    FOR_CHILDREN(child, node)
        count++;
    return count;
}

const Node *node_ancestor(const Node *node, Kind kind) {
    do
        node = node->parent;
    while (node && node->kind != kind);
    return node;
}

const Node *node_at(const Tree *tree, guint offset) {
    const Node *innermost = tree->nodes;
    for (const Node *node = tree->nodes + 1; node < innermost->after;) {
        gboolean holds = node->start <= offset && offset < node->end;
        innermost = holds ? node : innermost;
        node = holds ? node + 1 : node->after;
    }
    return innermost;
}

const Node *node_unwrapped(const Node *node) {
    while (node->kind == ParenthesizedExpression)
        node++;
    return node;
}

const Node *node_wrapper(const Node *node) {
    while (node_is(node->parent, ParenthesizedExpression))
        node = node->parent;
    return node;
}

static gboolean span_is(const Tree *tree, guint start, guint end, const char *text) {
    return end - start == strlen(text) && memcmp(tree->text + start, text, end - start) == 0;
}

gboolean node_text_is(const Tree *tree, const Node *node, const char *text) {
    return span_is(tree, node->start, node->end, text);
}

gboolean node_token_is(const Tree *tree, const Node *node, const char *text) {
    return span_is(tree, node->token_start, node->token_end, text);
}

gboolean node_is_lambda(const Node *node) {
    return node_is(node, SimpleLambdaExpression, ParenthesizedLambdaExpression, AnonymousMethodExpression);
}

gboolean node_is_assignment(const Node *node) {
    return kind_infos[node->kind].precedence == PRECEDENCE_ASSIGNMENT && *kind_infos[node->kind].token;
}

gboolean node_is_function(const Node *node) {
    return node_is_lambda(node) ||
           node_is(node, LocalFunctionStatement, MethodDeclaration, ConstructorDeclaration, DestructorDeclaration,
                   OperatorDeclaration, ConversionOperatorDeclaration, GetAccessorDeclaration, SetAccessorDeclaration,
                   InitAccessorDeclaration, AddAccessorDeclaration, RemoveAccessorDeclaration);
}

const Node *node_function(const Node *node) {
    do
        node = node->parent;
    while (node && !node_is_function(node));
    return node;
}

gboolean node_ends_function(const Node *statement) {
    return statement->parent->kind == Block && node_is_function(statement->parent->parent) &&
           !node_next_sibling(statement);
}

const Node *node_find(const Node *node, gboolean (*matches)(const Node *)) {
    for (const Node *inner = node; inner < node->after;) {
        if (matches(inner))
            return inner;
        inner = inner != node && node_is_function(inner) ? inner->after : inner + 1;
    }
    return NULL;
}

const Node *node_unit(const Node *node) {
    while (node->parent && node->kind != BaseList && (!(node->flags & NODE_MEMBER) || node->kind == GlobalStatement))
        node = node->parent;
    return node;
}

const Node *node_called_name(const Node *invocation) {
    const Node *callee = invocation + 1;
    const Node *name =
        node_is(callee, SimpleMemberAccessExpression, MemberBindingExpression) ? node_last_child(callee) : callee;
    return node_is(name, IdentifierName, GenericName) ? name : NULL;
}

gboolean node_is_written(const Node *node) {
    node = node_wrapper(node);
    while (node_is(node->parent, Argument) && node->parent->parent->kind == TupleExpression)
        node = node->parent->parent;
    const Node *parent = node->parent;
    return (node_is_assignment(parent) && node == parent + 1) ||
           (parent->kind == Argument && (parent->flags & (NODE_REF | NODE_OUT))) ||
           node_is(parent, RefExpression, AddressOfExpression, PreIncrementExpression, PreDecrementExpression,
                   PostIncrementExpression, PostDecrementExpression);
}

Precedence node_slot_precedence(const Node *node) {
    const Node *parent = node->parent;
    gboolean is_first = node == parent + 1;
    Precedence outer = kind_infos[parent->kind].precedence;
    if (node_is(parent, RelationalPattern, ConstantPattern))
        return PRECEDENCE_SHIFT;
    if (node_is(parent, Interpolation, ThrowExpression) || (parent->kind == ConditionalExpression && is_first))
        return PRECEDENCE_COALESCE;
    if (outer <= PRECEDENCE_CONDITIONAL || (parent->kind == IsPatternExpression && !is_first))
        return PRECEDENCE_ASSIGNMENT;
    if (outer == PRECEDENCE_PRIMARY)
        return is_first && node->start == parent->start && (parent->flags & NODE_EXPRESSION) ? PRECEDENCE_PRIMARY
                                                                                             : PRECEDENCE_ASSIGNMENT;
    if (outer >= PRECEDENCE_RANGE)
        return PRECEDENCE_UNARY;
    // `??` groups from the right, the rest from the left.
    return is_first == (outer == PRECEDENCE_COALESCE) ? outer + 1 : outer;
}

const Type *type_underlying(const Type *type) {
    return type->class == TYPE_NULLABLE ? type->element : type;
}

gboolean node_is_loop(const Node *node) {
    return node_is(node, WhileStatement, DoStatement, ForStatement, ForEachStatement, ForEachVariableStatement);
}

gboolean node_is_yield(const Node *node) {
    return node_is(node, YieldReturnStatement, YieldBreakStatement);
}

gboolean function_has_result(const Node *function) {
    // An async function returns the type argument of its task.
    const Type *result = function->flags & NODE_ASYNC ? function->type->element : function->type;
    return result->class != TYPE_VOID && result->class != TYPE_NONE && !node_find(function, node_is_yield);
}
