// What tests executed beyond all that their code shows, as by reflection. To list all that they executed would take
// space by the tests times the members.
#pragma once

#include "scan/call_graph.h"
#include "scan/manifest.h"

typedef struct Supplement Supplement;

// Borrows all three: the graphs of the tests and of the code under test, and the manifest of the first pass.
Supplement *supplement_new(const CallGraph *tests, const CallGraph *code, const Manifest *surface);
void supplement_free(Supplement *self);

// `method` is the test's class and method as a test host names them, or NULL for work outside any test.
// `members` holds Symbols of the code.
void supplement_add(Supplement *self, const char *method, const GPtrArray *members);

Manifest *supplement_finish(Supplement *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Supplement, supplement_free)
