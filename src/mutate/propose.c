#include "mutate/propose.h"

#include <string.h>

#include "base/words.h"
#include "mutate/certainty.h"
#include "mutate/rules.h"

typedef struct {
    const Operator *maker;
    const Rule *rule;
} Row;

// Where the language wants a constant.
typedef enum { PLACE_CODE, PLACE_LABEL, PLACE_DECLARATION, PLACE_ATTRIBUTE } Place;

static const GArray *rows_for(Kind kind) {
    static GArray *rows[KIND_COUNT];
    if (!rows[kind]) {
        rows[kind] = g_array_new(FALSE, FALSE, sizeof(Row));
        for (const Operator *maker = operators; maker->id; maker++)
            for (const Rule *rule = maker->rules; rule->sets; rule++)
                if (rule_takes_kind(rule, kind))
                    g_array_append_vals(rows[kind], &(Row){maker, rule}, 1);
    }
    return rows[kind];
}

static gboolean is_marked_excluded(const Node *node) {
    return !(node->flags & NODE_CONSTANT) &&
           words_meet(node->value, "ExcludeFromCodeCoverageAttribute GeneratedCodeAttribute");
}

static gboolean is_never_mutated(const Tree *tree, const Node *node) {
    if (node->kind == FieldDeclaration)
        return is_marked_excluded(node_last_child(node_last_child(node)));
    return node->kind == UsingDirective || is_marked_excluded(node) ||
           (node->kind == InvocationExpression && (node->flags & NODE_CONSTANT) &&
            node_text_is(tree, node + 1, "nameof"));
}

static Place place_within(const Node *node) {
    if (node->kind == AttributeList)
        return PLACE_ATTRIBUTE;
    if ((node->flags & NODE_CONST) || node_is(node, EnumMemberDeclaration, Parameter))
        return PLACE_DECLARATION;
    return node_is(node, CaseSwitchLabel, GotoCaseStatement, ConstantPattern, RelationalPattern) ? PLACE_LABEL
                                                                                                 : PLACE_CODE;
}

static RuleSets sets_in_force(const Row *row, Level level, Place place) {
    guint sets = row->rule->sets & (guint)level;
    if (place == PLACE_ATTRIBUTE)
        return row->maker->traits & TRAIT_PATTERNS ? sets : 0;
    if (place == PLACE_DECLARATION)
        sets &= ~(guint)STRYKER;
    if (place != PLACE_CODE && (row->maker->traits & TRAIT_SKIPS_CONSTANTS))
        sets &= ~(guint)F;
    return sets;
}

static gboolean has_own_name(const Mutation *mutation) {
    return !g_str_equal(mutation->name, mutation->operator_id);
}

static gint compare_by_node(gconstpointer a, gconstpointer b) {
    const Mutation *first = *(const Mutation *const *)a;
    const Mutation *second = *(const Mutation *const *)b;
    if (first->node == second->node)
        return has_own_name(second) - has_own_name(first);
    return first->node > second->node ? 1 : -1;
}

// Whether two mutations, of a node and of it or its first child, give the same text.
static gboolean is_same_edit(const Tree *tree, const Mutation *outer, const Mutation *inner) {
    gsize length = strlen(inner->replacement);
    gsize rest = outer->node->end - inner->node->end;
    return outer->node->start == inner->node->start && strlen(outer->replacement) == length + rest &&
           memcmp(outer->replacement, inner->replacement, length) == 0 &&
           memcmp(outer->replacement + length, tree->text + inner->node->end, rest) == 0;
}

// Of equal edits, the one with a name of its own stays: it is of the lower level, and a mutant keeps its id at each.
static GPtrArray *without_duplicates(const Tree *tree, GPtrArray *all) {
    g_ptr_array_sort(all, compare_by_node);
    GPtrArray *kept = g_ptr_array_new_with_free_func((GDestroyNotify)mutation_free);
    for (guint i = 0; i < all->len; i++) {
        Mutation *mutation = all->pdata[i];
        gboolean is_repeat = node_text_is(tree, mutation->node, mutation->replacement);
        for (guint j = kept->len; !is_repeat && j-- > 0;) {
            const Mutation *earlier = kept->pdata[j];
            if (earlier->node != mutation->node && earlier->node != mutation->node->parent)
                break;
            is_repeat = is_same_edit(tree, earlier, mutation);
        }
        if (is_repeat)
            mutation_free(mutation);
        else
            g_ptr_array_add(kept, mutation);
    }
    return kept;
}

GPtrArray *propose_mutations(const Tree *tree, Level level) {
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    // The last nodes that opened a Place. A parameter may hold attributes.
    const Node none = {.after = tree->nodes};
    const Node *constant_part = &none;
    const Node *attributes = &none;
    for (const Node *node = tree->nodes; node < tree->nodes + tree->node_count;) {
        if (is_never_mutated(tree, node)) {
            node = node->after;
            continue;
        }
        Place place = node < attributes->after      ? place_within(attributes)
                      : node < constant_part->after ? place_within(constant_part)
                                                    : PLACE_CODE;
        const GArray *rows = rows_for(node->kind);
        guint first_new = all->len;
        for (guint i = 0; i < rows->len; i++) {
            const Row *row = &g_array_index(rows, Row, i);
            Draft draft = {tree, node, row->maker, row->rule, sets_in_force(row, level, place), all};
            if (draft.sets)
                rule_apply(&draft);
        }
        for (guint i = first_new; i < all->len; i++)
            ((Mutation *)all->pdata[i])->is_sure = mutation_is_sure(all->pdata[i], place != PLACE_CODE);
        if (node->kind == AttributeList)
            attributes = node;
        else if (place == PLACE_CODE && place_within(node) != PLACE_CODE)
            constant_part = node;
        node++;
    }
    return without_duplicates(tree, all);
}
