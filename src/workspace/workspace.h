// A worker's private copy of a test project's output folder, and its private temp folder.
//
// The copy lies in a mirror of the real folder's whole path: each ancestor is a real folder whose other entries are
// symbolic links to the real ones. So paths relative to the test assembly still reach the repository, while woven
// code never enters the project's own output.
#pragma once

#include <glib.h>

typedef struct Workspace Workspace;

// What the private folders held at one moment. It belongs to its workspace.
typedef struct WorkspaceState WorkspaceState;

// `root` must not exist yet. `overlay` maps paths relative to the output folder to the files to put there, in place
// of or beside those of `real_output`. It may be NULL, and its files are not needed afterwards.
Workspace *workspace_new(const char *root, const char *real_output, GHashTable *overlay, GError **error);

// Deletes the folders, never following a link.
void workspace_free(Workspace *self);

const char *workspace_output(const Workspace *self);
const char *workspace_temp(const Workspace *self);

// Where the mirror has `real_path`, which is absolute. The caller frees it.
char *workspace_mirror_of(const Workspace *self, const char *real_path);

// Both take a few microseconds when nothing has changed, and a capture then returns the same state again. No process
// may be running in the workspace, though frozen ones may have its files mapped. They cover the mirror's own folders,
// the copy and the temp folder, but neither what lies behind a link nor the times of folders.
const WorkspaceState *workspace_capture(Workspace *self, GError **error);
gboolean workspace_restore(Workspace *self, const WorkspaceState *state, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workspace, workspace_free)
