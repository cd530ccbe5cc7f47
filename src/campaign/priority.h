// The order in which mutants are tried when there may not be time for all.
#pragma once

#include "mutate/catalog.h"

// The place of each Mutant in that order, by its index. The caller frees it.
guint *priority_rank(const GPtrArray *mutants);
