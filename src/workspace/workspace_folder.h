// Compares one real folder with a listing, to describe it or to put it right. Neither looks into its subfolders.
#pragma once

#include "workspace/workspace_stash.h"

// Both take the `names` that `folder` has now, and need the right to read and write it.

// Returns a new reference, to `known` itself if that still describes the folder. `known` may be NULL.
Listing *folder_capture(Stash *stash, const char *folder, const GPtrArray *names, Listing *known, GError **error);

gboolean folder_restore(Stash *stash, const char *folder, const GPtrArray *names, Listing *wanted, GError **error);
