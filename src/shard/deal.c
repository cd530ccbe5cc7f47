// Work for one mutant varies a thousandfold, and neighbours in one member tend to cost alike. So each run of N
// neighbours is spread over the N shards, and mutants that are known to cost more or less are dealt from piles of
// their own.
#include "shard/deal.h"

typedef enum { PILE_OWN_BUILD, PILE_OTHER, PILE_SETTLED, PILE_COUNT } Pile;

gboolean shard_place_parse(const char *text, ShardPlace *place) {
    g_auto(GStrv) parts = g_strsplit(text, "/", 2);
    guint64 index = 0, count = 0;
    if (g_strv_length(parts) != 2 || !g_ascii_string_to_unsigned(parts[1], 10, 1, MOST_SHARDS, &count, NULL) ||
        !g_ascii_string_to_unsigned(parts[0], 10, 1, count, &index, NULL))
        return FALSE;
    *place = (ShardPlace){(guint)index, (guint)count};
    return TRUE;
}

static Pile pile_of(const Mutant *mutant) {
    if (mutant->result.status != STATUS_PENDING)
        return PILE_SETTLED;
    return mutant_needs_build(mutant) ? PILE_OWN_BUILD : PILE_OTHER;
}

// Similar lines give their mutants in a repeating order. If every round began at the first shard, one shard would get
// all the mutants of one operator.
static guint first_shard_of(guint round, guint shard_count) {
    guint32 mixed = (round + 1) * 0x9E3779B1U;
    mixed = (mixed ^ (mixed >> 15)) * 0x85EBCA6BU;
    return (mixed ^ (mixed >> 13)) % shard_count;
}

guint *deal_mutants(const GPtrArray *mutants, guint shard_count) {
    guint *shards = g_new0(guint, mutants->len);
    guint dealt = 0;
    for (Pile pile = 0; pile < PILE_COUNT; pile++) {
        for (guint i = 0; i < mutants->len; i++) {
            if (pile_of(mutants->pdata[i]) != pile)
                continue;
            shards[i] = (first_shard_of(dealt / shard_count, shard_count) + dealt) % shard_count + 1;
            dealt++;
        }
    }
    return shards;
}
