// Questions about attributes. `types` lists ids between spaces; each may end in `@assembly`.
#pragma once

#include "scan/call_graph.h"

// Whether its class is one of the types, or derives from or implements one.
gboolean mark_is(const Mark *self, const char *types);
gboolean mark_is_exactly(const Mark *self, const char *types);

// The first argument with one of the names, or NULL.
const MarkArgument *mark_argument(const Mark *self, const char *names);

// The first such attribute of the symbol itself, or NULL.
const Mark *symbol_mark(const Symbol *self, const char *types);
