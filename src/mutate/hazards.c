#include "mutate/hazards.h"

static gboolean is_mentioned_after(const Tree *tree, const Node *variable, const Node *part) {
    g_autofree char *name = g_strndup(tree->text + variable->start, variable->end - variable->start);
    const Node *end = node_unit(part)->after;
    for (const Node *node = part->after; node < end; node++)
        if (node->kind == IdentifierName && node_text_is(tree, node, name))
            return TRUE;
    return FALSE;
}

static gboolean declares_for_later(const Tree *tree, const Node *part, gboolean by_pattern_only) {
    for (const Node *node = part; node < part->after; node = node_is_lambda(node) ? node->after : node + 1)
        if (node->kind == SingleVariableDesignation &&
            !(by_pattern_only && node->parent->kind == DeclarationExpression) && is_mentioned_after(tree, node, part))
            return TRUE;
    return FALSE;
}

// if (x is T t) Use(t);  has `t` only on one outcome.
gboolean binds_for_later(const Tree *tree, const Node *node) {
    return declares_for_later(tree, node, TRUE);
}

// x is T t && t.Ready        ready && Parse(out var n) && n > 0
gboolean operand_binds_for_later(const Tree *tree, const Node *node) {
    return declares_for_later(tree, node + 1, TRUE) || declares_for_later(tree, node_last_child(node), FALSE);
}

// Parse(out var n) ? n : 0
gboolean condition_declares_for_later(const Tree *tree, const Node *node) {
    return declares_for_later(tree, node + 1, FALSE);
}

// No value is both 1 and 2, or both a string and a char.
gboolean joins_alternatives(G_GNUC_UNUSED const Tree *tree, const Node *node) {
    return node->kind == OrPattern && node_is(node_last_child(node), ConstantPattern, TypePattern);
}

// The last statement of a function that has a result.
gboolean is_needed_exit(G_GNUC_UNUSED const Tree *tree, const Node *node) {
    return node_ends_function(node) && function_has_result(node_function(node));
}
