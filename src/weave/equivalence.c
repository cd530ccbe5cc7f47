#include "weave/equivalence.h"

#include "weave/variants.h"

// Code is traced to its member by line, which #line would upset.
static gboolean renumbers_lines(const Tree *tree) {
    for (guint i = 0; i < tree->directive_count; i++)
        if (tree->directives[i].kind == LineDirectiveTrivia || tree->directives[i].kind == LineSpanDirectiveTrivia)
            return TRUE;
    return FALSE;
}

// Tables hold thousands of these in one member, which would be compiled once for each.
static gboolean is_stored_literal(const Node *node) {
    const Node *holder = node->parent->kind == SimpleAssignmentExpression ? node->parent->parent : node->parent;
    return node_is(node, StringLiteralExpression, CharacterLiteralExpression, NumericLiteralExpression,
                   TrueLiteralExpression, FalseLiteralExpression) &&
           (node_is(holder, ArrayInitializerExpression, CollectionInitializerExpression, ObjectInitializerExpression,
                    ComplexElementInitializerExpression) ||
            holder->parent->kind == CollectionExpression ||
            (holder->kind == Argument && holder->parent->kind != TupleExpression));
}

// A reached switch proves that the code is compiled. There, an operator on variables always shows in the result.
static gboolean surely_differs(const Candidate *candidate) {
    const Node *node = candidate->mutation->node;
    if (is_stored_literal(node))
        return TRUE;
    if (node->kind == ExpressionStatement)
        return node[1].kind != InvocationExpression || node[1].type->class != TYPE_VOID;
    if (!candidate->mutation->old_word || (node->flags & NODE_CONSTANT) || node->parent->kind == EqualsValueClause)
        return FALSE;
    FOR_CHILDREN(operand, node)
        if ((operand->flags & NODE_CONSTANT) && node->type->class != TYPE_BOOL)
            return FALSE;
    return node->type->class != TYPE_BOOL || !(node_wrapper(node)->parent->flags & NODE_CONSTANT);
}

// The digests cover members' code alone, so not what a build of its own is for: constants, attributes, generated code.
static GPtrArray *find_suspects(const Survey *survey) {
    GPtrArray *suspects = g_ptr_array_new();
    FOR_FILES(file, survey) {
        FOR_CANDIDATES(candidate, file) {
            const Mutant *mutant = candidate->mutant;
            if (mutant->result.status == STATUS_SURVIVED && !mutant_needs_build(mutant) && !surely_differs(candidate) &&
                !renumbers_lines(file->source->tree))
                g_ptr_array_add(suspects, candidate);
        }
    }
    return suspects;
}

// The digest of the unedited unit of each of the first candidates that a unit has.
static gboolean digest_originals(Adapter *adapter, const GPtrArray *first, GHashTable *by_unit, GError **error) {
    Variant variant = variant_of(first, FALSE);
    g_autoptr(GPtrArray) digests = adapter_digest(adapter, &variant, 1, error);
    variant_clear(&variant);
    for (guint i = 0; digests && i < first->len; i++)
        g_hash_table_insert(by_unit, (gpointer)node_unit(((const Candidate *)first->pdata[i])->mutation->node),
                            g_strdup(digests->pdata[i]));
    return digests != NULL;
}

gboolean equivalence_find(Adapter *adapter, const Survey *survey, GPtrArray *equivalent, GError **error) {
    g_autoptr(GPtrArray) suspects = find_suspects(survey);
    g_autoptr(GPtrArray) groups = variants_deal(suspects);
    if (groups->len == 0)
        return TRUE;
    g_autoptr(GPtrArray) sources = adapter_open(adapter, survey->project, error);
    g_autoptr(GHashTable) originals = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    if (!sources || !digest_originals(adapter, groups->pdata[0], originals, error))
        return FALSE;
    for (guint i = 0; i < groups->len; i++) {
        const GPtrArray *group = groups->pdata[i];
        Variant variant = variant_of(group, TRUE);
        g_autoptr(GPtrArray) digests = adapter_digest(adapter, &variant, 1, error);
        variant_clear(&variant);
        if (!digests)
            return FALSE;
        for (guint j = 0; j < group->len; j++) {
            const Candidate *candidate = group->pdata[j];
            const char *original = g_hash_table_lookup(originals, node_unit(candidate->mutation->node));
            if (original && *original && g_str_equal(original, digests->pdata[j]))
                g_ptr_array_add(equivalent, candidate->mutant);
        }
    }
    return TRUE;
}
