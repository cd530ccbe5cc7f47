// The test frameworks, as a table: what marks a test, and how its attributes add up to cases.
#pragma once

#include "scan/call_graph.h"
#include "scan/cases.h"

typedef struct Framework Framework;

// NULL if the symbol is no test.
const Framework *framework_of(const Symbol *method);

// The trees of the test's data sources must have been read.
Cases framework_cases(const Framework *self, const CallGraph *graph, const Symbol *test);

// 0 for an unknown name. Letter case is ignored.
guint framework_bit(const char *name);
const char *framework_name(const Framework *self);

gboolean is_framework_assembly(const char *name);

// Whether a framework runs it around the tests of its class.
gboolean is_test_hook(const Symbol *method);
