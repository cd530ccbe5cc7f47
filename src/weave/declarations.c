// Uses are found by name alone, which can only make a run longer than it need be.
#include "weave/declarations.h"

static gboolean has_own_scope(const Node *node) {
    return node_is_lambda(node) || node_is(node, SwitchExpressionArm, QueryBody, SwitchSection, CatchClause) ||
           (node->flags & NODE_STATEMENT);
}

gboolean declarations_escape(const Node *expression) {
    for (const Node *node = expression; node < expression->after; node = has_own_scope(node) ? node->after : node + 1)
        if (node->kind == SingleVariableDesignation)
            return TRUE;
    return FALSE;
}

static char *name_of(const Tree *tree, const Node *node) {
    guint start = node->token_start + (tree->text[node->token_start] == '@');
    return g_strndup(tree->text + start, node->token_end - start);
}

static void add_declared_names(const Tree *tree, const Node *statement, GHashTable *names) {
    if (node_is_loop(statement) || node_is(statement, UsingStatement, FixedStatement))
        return;
    for (const Node *node = statement + 1; node < statement->after; node = has_own_scope(node) ? node->after : node + 1)
        if (node_is(node, SingleVariableDesignation, VariableDeclarator))
            g_hash_table_add(names, name_of(tree, node));
}

static gboolean mentions_any(const Tree *tree, const Node *from, const Node *to, GHashTable *names) {
    for (const Node *node = from; node < to; node++) {
        g_autofree char *name = node->kind == IdentifierName ? name_of(tree, node) : NULL;
        if (name && g_hash_table_contains(names, name))
            return TRUE;
    }
    return FALSE;
}

// A top-level statement is wrapped in a member.
static const Node *statement_of(const Node *item) {
    return item->kind == GlobalStatement ? node_last_child(item) : item;
}

static const Node *next_item(const Node *item) {
    const Node *next = node_next_sibling(item);
    return next && (statement_of(next)->flags & NODE_STATEMENT) ? next : NULL;
}

gboolean declarations_span(const Tree *tree, const Node *statement, const Node **first, const Node **last) {
    const Node *start = statement->parent->kind == GlobalStatement ? statement->parent : statement;
    const Node *list = start->parent;
    gboolean is_listed = node_is(list, Block, SwitchSection, CompilationUnit);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    gboolean lasts_to_end = FALSE;
    *first = *last = start;

    // `taken` is the first item whose declarations have not been added.
    for (const Node *item = start, *taken = start; item; item = is_listed ? next_item(item) : NULL) {
        if (item != start && !lasts_to_end && g_hash_table_size(names) == 0)
            break;
        if (item != start && !lasts_to_end && !mentions_any(tree, item, item->after, names))
            continue;
        for (*last = item; taken && taken <= item; taken = next_item(taken)) {
            const Node *inner = statement_of(taken);
            // Earlier code can see these two.
            if (node_is(inner, LocalFunctionStatement, LabeledStatement))
                return FALSE;
            add_declared_names(tree, inner, names);
            lasts_to_end |= inner->kind == LocalDeclarationStatement && (inner->flags & NODE_USING);
        }
    }
    if (list->kind == SwitchSection)
        return !mentions_any(tree, list->after, list->parent->after, names);
    return list->kind != LabeledStatement || g_hash_table_size(names) == 0;
}
