// Walks a file and proposes its mutations.
#pragma once

#include "mutate/mutation.h"

// An array that owns the Mutations, ordered by node. No two make the same edit.
GPtrArray *propose_mutations(const Tree *tree, Level level);
