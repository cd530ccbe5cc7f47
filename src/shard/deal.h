// Splits the mutants among shards. It reads no clock and no test result, so every machine splits them alike.
#pragma once

#include "mutate/catalog.h"

enum { MOST_SHARDS = 1000 };

// Reads "3/8".
gboolean shard_place_parse(const char *text, ShardPlace *place);

// The shard, from 1, of each of the mutants, which are in the catalog's order. The caller frees it.
guint *deal_mutants(const GPtrArray *mutants, guint shard_count);
