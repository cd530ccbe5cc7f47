// The digests by which the shards of one run know each other. None depends on the folder, the commit or the machine.
#pragma once

#include "mutate/catalog.h"
#include "project/plan.h"

// The caller frees each.

// The source and project files of the tests and of all that they are built from.
char *mark_sources(const Plan *plan);

// `choices` holds the options that can change a verdict but leave the mutants as they are.
char *mark_settings(const Plan *plan, const char *choices);

// Each mutant, with the shard that deal_mutants gave it.
char *mark_mutants(const GPtrArray *mutants, const guint *shards);
