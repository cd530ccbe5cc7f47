// Joins the JSON reports of all the shards of one run.
#pragma once

#include "store/results.h"

typedef struct Merge Merge;

// Refuses a shard that is missing, repeated or from another run. The paths may come in any order.
Merge *merge_new(const GPtrArray *paths, GError **error);
void merge_free(Merge *self);

// Its project root is that of the first shard.
const Results *merge_results(const Merge *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Merge, merge_free)
