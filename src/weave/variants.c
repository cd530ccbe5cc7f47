#include "weave/variants.h"

static gboolean holds_directive(const Candidate *candidate) {
    const Tree *tree = candidate->source->tree;
    const Node *node = candidate->mutation->node;
    for (guint i = 0; i < tree->directive_count; i++)
        if (node->start < tree->directives[i].start && tree->directives[i].start < node->end)
            return TRUE;
    return FALSE;
}

static gboolean changes_constant(const Candidate *candidate) {
    const Node *unit = node_unit(candidate->mutation->node);
    return (unit->flags & NODE_CONST) || unit->kind == EnumMemberDeclaration;
}

GPtrArray *variants_deal(const GPtrArray *candidates) {
    GPtrArray *variants = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) loners = g_ptr_array_new();
    g_autoptr(GHashTable) dealt = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < candidates->len; i++) {
        Candidate *candidate = candidates->pdata[i];
        // An edit that drops half of an #if could break the whole file, and a constant every member that uses it.
        if (holds_directive(candidate) || changes_constant(candidate)) {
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

Variant variant_of(const GPtrArray *candidates, gboolean is_edited) {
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
            if (is_edited)
                g_string_append(text, mutation->replacement);
            else
                g_string_append_len(text, source->text + node->start, node->end - node->start);
            guint end = (guint)text->len;
            copied = node->end;

            Probe probe = {source->number, start - (node->start - unit_start), end + (unit_end - node->end), 0, 0};
            if (node->flags & NODE_EXPRESSION) {
                probe.expression_start = start + (text->str[start] == ' ');
                for (probe.expression_end = end; g_ascii_isspace(text->str[probe.expression_end - 1]);)
                    probe.expression_end--;
            }
            g_array_append_val(variant.probes, probe);
        }
        g_string_append_len(text, source->text + copied, source->length - copied);
        g_array_append_vals(variant.sources, &(EditedSource){source->number, text}, 1);
    }
    return variant;
}

void variant_clear(Variant *self) {
    g_array_unref(self->sources);
    g_array_unref(self->probes);
}
