// The members that feed a test with data, and how many rows their code shows.
#pragma once

#include "compiler/syntax.h"
#include "scan/call_graph.h"
#include "scan/cases.h"

// The member that the attribute names, in the test's class or the one that it gives, or in a base. May be NULL.
const Symbol *data_source_find(const CallGraph *graph, const Symbol *test, const Mark *mark);

typedef enum { ROWS_ANY, ROWS_LITERAL } Rows;

// Exact for an initializer, a collection expression without spreads, or a body of nothing but `yield return`.
Cases data_source_length(const Symbol *member, Rows rows);
