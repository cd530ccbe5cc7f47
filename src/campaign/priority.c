// A second mutant on a line tells less than the first on another line, and one in a new member tells most. So they
// take turns: one for each member, then a second line of each member, and only then a second mutant of each line.
#include "campaign/priority.h"

#include <string.h>

#include "base/words.h"

typedef struct {
    const Mutant *mutant;
    guint dullness;
    guint line_turn, member_turn;
} Place;

// A wrong boundary, condition or missing step is a common fault. Other text is mostly a message.
static guint dullness_of(const Mutant *mutant) {
    static const char *const tiers[] = {"relational relational-pattern logical logical-pattern statement block", NULL,
                                        "string-literal interpolated-string regex"};
    for (guint i = 0; i < G_N_ELEMENTS(tiers); i++)
        if (tiers[i] && words_have(tiers[i], mutant->result.operator_id, strlen(mutant->result.operator_id)))
            return i;
    return 1;
}

// A build of its own takes as long as hundreds of other trials.
static gint compare_places(gconstpointer a, gconstpointer b) {
    const Place *first = a, *second = b;
    const gint orders[] = {mutant_needs_build(first->mutant) - mutant_needs_build(second->mutant),
                           (gint)first->line_turn - (gint)second->line_turn,
                           (gint)first->member_turn - (gint)second->member_turn,
                           (gint)first->dullness - (gint)second->dullness};
    for (gsize i = 0; i < G_N_ELEMENTS(orders); i++)
        if (orders[i])
            return orders[i];
    return 0;
}

static guint take_turn(GHashTable *turns, guint first_key, guint second_key) {
    gint64 key = (gint64)first_key << 32 | second_key;
    guint turn = GPOINTER_TO_UINT(g_hash_table_lookup(turns, &key));
    g_hash_table_insert(turns, g_memdup2(&key, sizeof key), GUINT_TO_POINTER(turn + 1));
    return turn;
}

guint *priority_rank(const GPtrArray *mutants) {
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(Place));
    for (guint i = 0; i < mutants->len; i++)
        if (((const Mutant *)mutants->pdata[i])->result.status == STATUS_PENDING)
            g_array_append_vals(places, &(Place){mutants->pdata[i], dullness_of(mutants->pdata[i]), 0, 0}, 1);
    g_array_sort(places, compare_places);
    g_autoptr(GHashTable) lines = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GHashTable) members = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (guint i = 0; i < places->len; i++) {
        Place *place = &g_array_index(places, Place, i);
        place->line_turn = take_turn(lines, place->mutant->result.file, place->mutant->result.start.line);
        place->member_turn = take_turn(members, place->line_turn, place->mutant->unit);
    }
    g_array_sort(places, compare_places);
    guint *ranks = g_new0(guint, mutants->len);
    for (guint i = 0; i < places->len; i++)
        ranks[g_array_index(places, Place, i).mutant->index] = i;
    return ranks;
}
