// Keeps a build up to date without MSBuild, as long as only the insides of C# files change. It compiles the edited
// projects itself, and sets their `recompiled`.
#pragma once

#include "compiler/adapter.h"
#include "project/plan.h"

typedef struct Refresher Refresher;

typedef struct {
    Adapter *adapter;
    const GPtrArray *projects;
    const Plan *plan;
    const char *scratch;
    const char *config_file; // may be NULL
    gint64 began_ns;         // since 1970: before the build read any file
} RefresherOptions;

// Call it right after the build.
Refresher *refresher_new(const RefresherOptions *options, GError **error);
void refresher_free(Refresher *self);

typedef enum {
    REFRESH_DONE,
    REFRESH_NEEDS_BUILD,
    REFRESH_BROKEN, // the code does not compile; the refresher stays usable
    REFRESH_FAILED,
} Refresh;

// The last two set `error`.
Refresh refresher_update(Refresher *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Refresher, refresher_free)
