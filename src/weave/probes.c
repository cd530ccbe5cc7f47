#include "weave/probes.h"

static gboolean is_body(const Node *node) {
    return node->kind == ArrowExpressionClause || (node->kind == Block && node_is_function(node->parent));
}

void probes_find(const Tree *tree, guint *next_site, GArray *probes) {
    g_array_set_size(probes, 0);
    for (const Node *node = tree->nodes; node < tree->nodes + tree->node_count;) {
        if (is_body(node))
            g_array_append_vals(probes, &(MemberProbe){(*next_site)++, node}, 1);
        node = is_body(node) || (node->flags & (NODE_EXPRESSION | NODE_STATEMENT)) ? node->after : node + 1;
    }
}
