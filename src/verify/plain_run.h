// Builds and tests a replica with the `dotnet` command alone: no weaving, no test host of ours.
#pragma once

#include "project/build.h"
#include "project/plan.h"
#include "verify/replica.h"

typedef enum { PLAIN_PASSES, PLAIN_FAILS, PLAIN_HANGS, PLAIN_DOES_NOT_BUILD } PlainResult;

typedef struct {
    const Toolchain *toolchain;
    const BuildOptions *build;
    const Plan *plan;
    const Replica *replica;
    const char *log;
    // The first call sets these limits, so it must be for the unchanged code.
    gint64 build_limit_us, test_limit_us;
} PlainRun;

gboolean plain_run(PlainRun *self, gboolean runs_analyzers, PlainResult *result, GError **error);
