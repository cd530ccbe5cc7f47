// Keeps the content of a workspace's files, puts it back, and tells whether a file still has it.
#pragma once

#include "workspace/workspace_state.h"

typedef struct Stash Stash;

// `folder` must exist. Its owner deletes it.
Stash *stash_new(const char *folder);
void stash_free(Stash *self);

// An entry for the regular file at `path`, with a copy of its content.
Entry *stash_keep(Stash *self, const char *path, const FileInfo *info, GError **error);

// The same for a file that is expected to stay as it is. A large one is not copied.
Entry *stash_keep_or_borrow(Stash *self, const char *path, const FileInfo *info, GError **error);

// Makes a new file with the entry's content.
gboolean stash_fetch(const Entry *entry, const char *path, GError **error);

// Notes that all files, as they are now, have the content that `state` gives them.
void stash_vouch_for(Stash *self, const WorkspaceState *state);

// Whether the regular file at `path` has the entry's content. Reads it only if it may have changed since it last had.
gboolean stash_matches(Stash *self, const Entry *entry, const char *path, const FileInfo *info);
