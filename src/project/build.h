// Builds the user's solution or project as the user would, and learns from MSBuild how each project was compiled.
#pragma once

#include "project/project.h"
#include "project/toolchain.h"

typedef struct {
    const char *entry;
    const char *configuration; // with a platform after '|', if any; may be NULL
    const char *framework;     // may be NULL
    const char *scratch;
    const GPtrArray *more_entries; // paths of projects to build after the entry; may be NULL
} BuildOptions;

// An array that owns its Projects, sorted by path and framework.
GPtrArray *build_run(const Toolchain *toolchain, const BuildOptions *options, GError **error);

// How many entries there are, and the options for one of them alone.
guint build_count(const BuildOptions *options);
BuildOptions build_at(const BuildOptions *options, guint index);

// The plain `dotnet build` that build_run starts from.
void build_add_command(GStrvBuilder *command, const Toolchain *toolchain, const BuildOptions *options);

// The errors in a log of MSBuild, each after a line break. The caller frees them.
char *build_errors(const char *log_path);
