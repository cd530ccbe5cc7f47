// Edits of different members cannot cause each other's errors. So one variant of the project carries an edit in
// every member, and only as many variants are needed as one member has edits.
#include "weave/check.h"

#include <string.h>

enum { VARIANTS_PER_REQUEST = 24 };

static gboolean holds_directive(const Candidate *candidate) {
    const Tree *tree = candidate->source->tree;
    const Node *node = candidate->mutation->node;
    for (guint i = 0; i < tree->directive_count; i++)
        if (node->start < tree->directives[i].start && tree->directives[i].start < node->end)
            return TRUE;
    return FALSE;
}

// An array of arrays of Candidates.
static GPtrArray *deal_into_variants(const GPtrArray *candidates) {
    GPtrArray *variants = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) loners = g_ptr_array_new();
    g_autoptr(GHashTable) dealt = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < candidates->len; i++) {
        Candidate *candidate = candidates->pdata[i];
        // An edit that drops half of an #if could break the whole file.
        if (holds_directive(candidate)) {
            g_ptr_array_add(loners, candidate);
            continue;
        }
        const Node *unit = node_unit(candidate->mutation->node);
        guint turn = GPOINTER_TO_UINT(g_hash_table_lookup(dealt, unit));
        g_hash_table_insert(dealt, (gpointer)unit, GUINT_TO_POINTER(turn + 1));
        if (turn == variants->len)
            g_ptr_array_add(variants, g_ptr_array_new());
        g_ptr_array_add(variants->pdata[turn], candidate);
    }
    for (guint i = 0; i < loners->len; i++) {
        g_ptr_array_add(variants, g_ptr_array_new());
        g_ptr_array_add(variants->pdata[variants->len - 1], loners->pdata[i]);
    }
    return variants;
}

static void span_to_examine(const Candidate *candidate, guint *start, guint *end) {
    const Node *unit = node_unit(candidate->mutation->node);
    gboolean is_alone = holds_directive(candidate);
    *start = is_alone ? 0 : unit->start;
    *end = is_alone ? candidate->source->length : unit->end;
    if (unit->kind == CompilationUnit && !is_alone) {
        FOR_CHILDREN(member, unit)
            *end = member->kind == GlobalStatement ? member->end : *end;
    }
}

static Variant variant_of(const GPtrArray *candidates) {
    Variant variant = {edited_sources_new(), g_array_new(FALSE, FALSE, sizeof(Probe))};
    for (guint i = 0; i < candidates->len;) {
        const Source *source = ((const Candidate *)candidates->pdata[i])->source;
        GString *text = g_string_sized_new(source->length);
        guint copied = 0;
        for (; i < candidates->len && ((const Candidate *)candidates->pdata[i])->source == source; i++) {
            const Mutation *mutation = ((const Candidate *)candidates->pdata[i])->mutation;
            const Node *node = mutation->node;
            guint unit_start = 0;
            guint unit_end = 0;
            span_to_examine(candidates->pdata[i], &unit_start, &unit_end);
            g_string_append_len(text, source->text + copied, node->start - copied);
            guint start = (guint)text->len;
            guint end = (guint)g_string_append(text, mutation->replacement)->len;
            copied = node->end;

            Probe probe = {source->number, start - (node->start - unit_start), end + (unit_end - node->end), 0, 0};
            if (node->flags & NODE_EXPRESSION) {
                probe.expression_start = start + (text->str[start] == ' ');
                probe.expression_end = end - (text->str[end - 1] == ' ');
            }
            g_array_append_val(variant.probes, probe);
        }
        g_string_append_len(text, source->text + copied, source->length - copied);
        g_array_append_vals(variant.sources, &(EditedSource){source->number, text}, 1);
    }
    return variant;
}

static void take_finding(Candidate *candidate, const Finding *finding) {
    const Node *node = candidate->mutation->node;
    candidate->is_checked = TRUE;
    candidate->error = *finding->error ? g_strdup(finding->error) : NULL;
    if ((node->flags & NODE_EXPRESSION) && !node_is(node, CollectionExpression, ArrayInitializerExpression))
        candidate->retypes = !g_str_equal(finding->type, node->type->name) ||
                             (finding->is_constant && !(node->flags & NODE_CONSTANT) && node->type->class != TYPE_STRING);
}

gboolean check_candidates(Adapter *adapter, const GPtrArray *candidates, GError **error) {
    g_autoptr(GPtrArray) groups = deal_into_variants(candidates);
    for (guint first = 0; first < groups->len; first += VARIANTS_PER_REQUEST) {
        Variant variants[VARIANTS_PER_REQUEST];
        guint count = MIN(VARIANTS_PER_REQUEST, groups->len - first);
        for (guint i = 0; i < count; i++)
            variants[i] = variant_of(groups->pdata[first + i]);
        g_autoptr(GArray) findings = adapter_check(adapter, variants, count, error);

        for (guint i = 0, taken = 0; i < count; i++) {
            const GPtrArray *group = groups->pdata[first + i];
            for (guint j = 0; findings && j < group->len; j++)
                take_finding(group->pdata[j], &g_array_index(findings, Finding, taken++));
            g_array_unref(variants[i].sources);
            g_array_unref(variants[i].probes);
        }
        if (!findings)
            return FALSE;
    }
    return TRUE;
}
