// Works through one suite's docket, on several workers.
#pragma once

#include "run/worker.h"

typedef struct {
    Worker model;      // without processes
    guint concurrency; // the cores to keep busy; 1 also means one test at a time
    // Called by one worker at a time, and again if the mutant has had a new trial. The trace may be NULL.
    gboolean (*take_verdict)(gpointer data, Mutant *mutant, const Verdict *verdict, const Trace *trace, GError **error);
    // Called, in the same way, by each worker that has to do without snapshots.
    void (*take_refusal)(gpointer data, const char *reason);
    // Called, in the same way, after each joint hearing.
    void (*take_backlog)(gpointer data, guint tasks_left);
    gpointer data;
} PoolOptions;

gboolean pool_run(const PoolOptions *options, Docket *docket, GError **error);
