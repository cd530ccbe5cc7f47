#include "mutate/certainty.h"

#include <string.h>

static gboolean assigns_variable(const Node *node) {
    return node->kind == SingleVariableDesignation || (node->kind == Argument && (node->flags & NODE_OUT)) ||
           node->kind == SimpleAssignmentExpression;
}

static gboolean is_built_in(const Node *operand) {
    TypeClass class = operand->type->class;
    return class == TYPE_BOOL || class == TYPE_CHAR || class == TYPE_INTEGER || class == TYPE_REAL;
}

// An element of `new byte[] { .. }` and the like. Such tables are long, and each check would compile all of one.
static gboolean fits_table(const Node *node) {
    const char *type = node->converted->name;
    guint64 most = g_str_equal(type, "sbyte")    ? G_MAXINT8
                   : g_str_equal(type, "byte")   ? G_MAXUINT8
                   : g_str_equal(type, "short")  ? G_MAXINT16
                   : g_str_equal(type, "ushort") ? G_MAXUINT16
                                                 : G_MAXINT32;
    return node->parent->kind == ArrayInitializerExpression && node->type->class == TYPE_INTEGER &&
           node->converted->class == TYPE_INTEGER && node->parent->parent->kind != ImplicitArrayCreationExpression &&
           g_ascii_strtoull(node->value, NULL, 10) < most;
}

gboolean mutation_is_sure(const Mutation *mutation, gboolean must_be_constant) {
    const Node *node = mutation->node;
    if (mutation->maker->traits & TRAIT_PATTERNS)
        return TRUE;
    if (!(mutation->maker->traits & TRAIT_SURE) || must_be_constant)
        return FALSE;
    if (node->flags & NODE_STATEMENT)
        return node->kind == ExpressionStatement && !node_find(node, assigns_variable);

    const Node *outer = node_wrapper(node)->parent;
    if (node->kind == NumericLiteralExpression && fits_table(node))
        return TRUE;
    if (node->kind == NumericLiteralExpression)
        return node->type == node->converted && !(outer->flags & NODE_CONSTANT) && strlen(node->value) < 10 &&
               !node_is(outer, ArrayRankSpecifier, DivideExpression, ModuloExpression, DivideAssignmentExpression,
                        ModuloAssignmentExpression);
    if (node->after == node + 1 && (node->flags & NODE_CONSTANT))
        return !(outer->flags & NODE_STATEMENT) || outer->kind == ReturnStatement;
    if ((node->flags & NODE_CONSTANT) || node_find(node, assigns_variable))
        return FALSE;
    if (node->kind == InterpolatedStringExpression)
        return node->type == node->converted;
    if (node->kind == ConditionalExpression)
        return !(node_child(node, 1)->flags & node_child(node, 2)->flags & NODE_CONSTANT) ||
               node->type->class == TYPE_STRING;
    if (node->type->class == TYPE_BOOL && node->kind != LogicalNotExpression &&
        !(mutation->maker->traits & TRAIT_PRESUMES))
        return TRUE;
    FOR_CHILDREN(operand, node)
        if (!is_built_in(operand) || (g_str_equal(operand->value, "0") && strpbrk(mutation->change, "/%")))
            return FALSE;
    return !strstr(mutation->change, ">>>"); // which needs C# 11
}
