// What ran in the attempts of one trial, and in the snapshots that they were cloned from.
#pragma once

#include "run/ladder.h"

typedef enum {
    TRACE_RAN = 1 << 0,
    TRACE_FAILED = 1 << 1, // in an attempt that did not pass
} TraceFlags;

typedef struct Trace {
    guint8 *sites, *tests; // TraceFlags, by the baseline's numbers
} Trace;

Trace *trace_new(const Baseline *baseline);
void trace_free(Trace *self);

// Adds an attempt that has just ended. Takes the hits off the ladder's switchboard.
void trace_add(Trace *self, const Ladder *ladder, guint rung, const Outcome *outcome);
