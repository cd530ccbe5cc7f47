// Tells the calls that check a result, and the libraries that are no code under test.
#pragma once

#include "scan/call_graph.h"

gboolean symbol_is_assertion(const Symbol *symbol);

// Of the runtime, a test framework, or a library of assertions or mocks.
gboolean symbol_is_scaffolding(const Symbol *symbol);
