// Tries mutants against one suite, on several workers.
#pragma once

#include "run/trial.h"
#include "weave/rebuilder.h"

typedef struct {
    const Rig *rig;
    const Baseline *baseline;
    Rebuilder *rebuilder;
    guint concurrency;
    gboolean clones, uses_coverage;
    // Called by one worker at a time. A survivor gets a second call if it had to be tried again.
    gboolean (*take_verdict)(gpointer data, Mutant *mutant, const Verdict *verdict, GError **error);
    // Called, in the same way, by each worker that has to do without snapshots.
    void (*take_refusal)(gpointer data, const char *reason);
    gpointer data;
} PoolOptions;

gboolean pool_try(const PoolOptions *options, const GPtrArray *mutants, GError **error);
