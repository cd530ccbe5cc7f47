// One file's declarations and what each of them uses. Only the scan asks the compiler for this.
#pragma once

#include "scan/call_graph.h"

// The code of one member, with its accessors, lambdas and local functions.
typedef struct {
    const Symbol *owner;
    guint start, end;
} Region;

// Adds the outline to the graph, and returns its Regions in order. NULL if the bytes are not a well-formed outline.
GArray *outline_decode(Reader bytes, Source *source, CallGraph *graph);

// NULL if the offset lies in no region.
const Symbol *regions_owner(const GArray *regions, guint offset);
