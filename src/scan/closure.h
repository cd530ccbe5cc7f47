// Spreads the entries of manifests over a call graph. A member changes its standing only a few times, so the work
// grows with the size of the graph plus that of the manifests, however many tests there are.
#pragma once

#include "scan/call_graph.h"
#include "scan/manifest.h"

typedef struct {
    gboolean is_reached;
    gboolean is_checked;     // reached from a B line
    gboolean has_many_cases; // or perhaps has
    const char *test;        // the id of one whose only case reaches it; may be NULL
} Standing;

typedef struct {
    Standing *standings; // by Symbol.number
    gboolean has_references, has_known_references;
} Closure;

// The graph must be closed. Borrows the manifest's ids.
Closure *closure_new(const CallGraph *graph, const Manifest *manifest);
void closure_free(Closure *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Closure, closure_free)
