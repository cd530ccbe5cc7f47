#include "weave/check.h"

#include "weave/variants.h"

static void take_finding(Candidate *candidate, const Finding *finding) {
    const Node *node = candidate->mutation->node;
    candidate->is_checked = TRUE;
    candidate->error = *finding->error ? g_strdup(finding->error) : NULL;
    if ((node->flags & NODE_EXPRESSION) && !node_is(node, CollectionExpression, ArrayInitializerExpression))
        candidate->retypes =
            !g_str_equal(finding->type, node->type->name) ||
            (finding->is_constant && !(node->flags & NODE_CONSTANT) && node->type->class != TYPE_STRING);
    // The text of a string cannot tell null from empty, nor show a NUL.
    candidate->is_same_constant = finding->is_constant && (node->flags & NODE_CONSTANT) && !candidate->retypes &&
                                  *node->value && node->type->class != TYPE_STRING &&
                                  g_str_equal(finding->value, node->value);
}

gboolean check_candidates(Adapter *adapter, const GPtrArray *candidates, GError **error) {
    g_autoptr(GPtrArray) groups = variants_deal(candidates);
    for (guint first = 0; first < groups->len; first += VARIANTS_PER_REQUEST) {
        Variant variants[VARIANTS_PER_REQUEST];
        guint count = MIN(VARIANTS_PER_REQUEST, groups->len - first);
        for (guint i = 0; i < count; i++)
            variants[i] = variant_of(groups->pdata[first + i], TRUE);
        g_autoptr(GArray) findings = adapter_check(adapter, variants, count, error);

        for (guint i = 0, taken = 0; i < count; i++) {
            const GPtrArray *group = groups->pdata[first + i];
            for (guint j = 0; findings && j < group->len; j++)
                take_finding(group->pdata[j], &g_array_index(findings, Finding, taken++));
            variant_clear(&variants[i]);
        }
        if (!findings)
            return FALSE;
    }
    return TRUE;
}
