#include "weave/check.h"

#include "weave/lookups.h"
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

static gboolean check_each(Adapter *adapter, const GPtrArray *candidates, GError **error) {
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

gboolean check_candidates(Adapter *adapter, const GPtrArray *candidates, GError **error) {
    g_autoptr(GHashTable) first_by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree const Candidate **leaders = g_new0(const Candidate *, candidates->len);
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    for (guint i = 0; i < candidates->len; i++) {
        g_autofree char *key = lookup_key(candidates->pdata[i]);
        if (key && (leaders[i] = g_hash_table_lookup(first_by_key, key)))
            continue;
        if (key)
            g_hash_table_insert(first_by_key, g_steal_pointer(&key), candidates->pdata[i]);
        g_ptr_array_add(open, candidates->pdata[i]);
    }
    if (!check_each(adapter, open, error))
        return FALSE;

    g_ptr_array_set_size(open, 0);
    for (guint i = 0; i < candidates->len; i++) {
        if (leaders[i] && lookup_has_failed(leaders[i]))
            take_finding(candidates->pdata[i], &(Finding){.error = leaders[i]->error, .type = ""});
        else if (leaders[i])
            g_ptr_array_add(open, candidates->pdata[i]);
    }
    return check_each(adapter, open, error);
}
