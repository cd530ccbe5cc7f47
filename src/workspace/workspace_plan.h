// Decides what a new workspace's mirror holds: folders down to the output folder, links beside them, and the copy.
#pragma once

#include "workspace/workspace_stash.h"

// Adds the listings of `mirror` and of all folders below it to `state`. `real_output` has no links in it. `overlay` is
// that of workspace_new(), or NULL.
gboolean workspace_plan(WorkspaceState *state, Stash *stash, const char *mirror, const char *real_output,
                        GHashTable *overlay, GError **error);
