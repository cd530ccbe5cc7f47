// Checks verdicts as a user would: by a text edit, a build and `dotnet test`, in a copy of the repository.
#pragma once

#include "project/build.h"
#include "project/plan.h"
#include "report/console.h"

typedef struct {
    const Toolchain *toolchain;
    const BuildOptions *build;
    const GPtrArray *projects; // all that were built
    const Plan *plan;
    guint count; // of verdicts to draw
} VerifyOptions;

// Prints a line for each verdict. Fails with EXIT_WRONG_VERDICT if one is wrong.
gboolean verify_results(const VerifyOptions *options, const Results *results, Console *console, GError **error);
