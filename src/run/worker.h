// One worker's processes, each started when it is first needed. The thread that makes a worker must use and free it.
#pragma once

#include "run/docket.h"
#include "run/isolation.h"
#include "run/trace.h"
#include "run/warm_host.h"
#include "weave/rebuilder.h"

typedef struct {
    const Rig *rig;
    Rebuilder *rebuilder;
    Isolation isolation;
    Court court;
    WarmHost *warm_host;
    Trace *trace; // of its latest trial; NULL if the ladder had no part in that
} Worker;

void worker_clear(Worker *self);

gboolean worker_try(Worker *self, const Task *task, Verdict *verdict, GError **error);

// It may take out of the task the mutants that have passed.
gboolean worker_hear_jointly(Worker *self, Task *task, const Selection *tests, gboolean *passed, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Worker, worker_clear)
