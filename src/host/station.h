// Where one worker runs one test project: a private copy of the output with woven code in it, and a switchboard.
#pragma once

#include "host/host.h"
#include "host/write_log.h"
#include "project/project.h"
#include "project/toolchain.h"
#include "workspace/workspace.h"

// What all the stations of a test project share.
typedef struct {
    const Toolchain *toolchain;
    const Project *tests;
    const char *driver;
    GHashTable *overlay; // as for workspace_new
    guint site_count;
    const char *scratch;
    GHashTable *assemblies; // as for Surroundings
} Rig;

// Starts with the test host's own files in the overlay.
Rig *rig_new(const Toolchain *toolchain, const Project *tests, guint site_count, const char *scratch, GError **error);
void rig_free(Rig *self);

// Puts an assembly, and its symbols if it has any, in place of the one with its name, wherever the tests find that.
void rig_add_assembly(Rig *self, const char *path);

typedef struct {
    const Rig *rig;
    char *folder;
    Workspace *workspace;
    const WorkspaceState *clean;
    Switchboard *switchboard;
    GPtrArray *writable;      // NULL unless its hosts are confined
    gboolean skips_optimiser; // its hosts compile each method once, as quickly as they can
} Station;

Station *station_new(const Rig *rig, GError **error);
void station_free(Station *self);

// From now on its hosts may write only here, and where the unmutated suite has written since `began_ns`.
gboolean station_confine(Station *self, const Writes *writes, gint64 began_ns, GError **error);

// A new process in the workspace as it is now. `log` is the file for its output, or NULL.
Host *station_start_host(const Station *self, const char *log, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rig, rig_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Station, station_free)
