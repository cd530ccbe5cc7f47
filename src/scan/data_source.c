#include "scan/data_source.h"

#include "scan/marks.h"

const Symbol *data_source_find(const CallGraph *graph, const Symbol *test, const Mark *mark) {
    const MarkArgument *name =
        mark_argument(mark, "memberName sourceName dynamicDataSourceName methodNameProvidingDataSource");
    const Symbol *type = test->container;
    for (guint i = 0; i < mark->arguments->len; i++) {
        const MarkArgument *argument = &g_array_index(mark->arguments, MarkArgument, i);
        if (g_str_has_prefix(argument->value, "T:") && !g_str_has_prefix(argument->name, "DynamicDataDisplayName"))
            type = call_graph_find(graph, argument->value);
    }
    for (; name && type; type = type->base)
        FOR_ITEMS(const Symbol, member, type->members)
            if (member->source && g_str_equal(member->name, name->value))
                return member;
    return NULL;
}

static gboolean is_literal(const Node *row) {
    for (const Node *node = row; node < row->after; node = node->flags & NODE_CONSTANT ? node->after : node + 1)
        if ((node->flags & (NODE_EXPRESSION | NODE_CONSTANT)) == NODE_EXPRESSION &&
            !node_is(node, TupleExpression, NullLiteralExpression))
            return FALSE;
    return TRUE;
}

// The rows are the node's children.
static Cases count_rows(const Tree *tree, const Node *list, Rows rows) {
    FOR_CHILDREN(row, list)
        if (g_str_has_prefix(tree->text + row->start, "..") || (rows == ROWS_LITERAL && !is_literal(row)) ||
            (list->kind == Block && row->kind != YieldReturnStatement))
            return AT_LEAST_ONE;
    return EXACTLY(node_child_count(list));
}

// The node whose children are the rows, or NULL.
static const Node *rows_within(const Node *node) {
    while (node && !node_is(node, ArrayInitializerExpression, CollectionInitializerExpression, CollectionExpression)) {
        const Node *arguments = node_child_of_kind(node, ArgumentList);
        if (node->kind == Block && !node_is(node_child(node, 0), ReturnStatement))
            return node;
        if (node->kind == AccessorList)
            node = node_child_of_kind(node, GetAccessorDeclaration);
        else if (node->kind == Block)
            node = node + 1;
        else if (node_is(node, VariableDeclarator, PropertyDeclaration, MethodDeclaration, GetAccessorDeclaration,
                         EqualsValueClause, ArrowExpressionClause, ReturnStatement, ParenthesizedExpression,
                         ArrayCreationExpression, ImplicitArrayCreationExpression) ||
                 (node_is(node, ObjectCreationExpression, ImplicitObjectCreationExpression) &&
                  !(arguments && node_child(arguments, 0))))
            node = node_last_child(node);
        else
            return NULL;
    }
    return node;
}

Cases data_source_length(const Symbol *member, Rows rows) {
    const Tree *tree = member ? member->source->tree : NULL;
    const Node *list = tree ? rows_within(node_at(tree, member->name_start)) : NULL;
    return list ? count_rows(tree, list, rows) : AT_LEAST_ONE;
}
