// Builds the user's solution or project as the user would, and learns from MSBuild how each project was compiled.
#pragma once

#include "project/project.h"
#include "project/toolchain.h"

typedef struct {
    const char *entry;
    const char *configuration; // may be NULL
    const char *framework;     // may be NULL
    const char *scratch;
} BuildOptions;

// An array that owns its Projects, sorted by path and framework.
GPtrArray *build_run(const Toolchain *toolchain, const BuildOptions *options, GError **error);
