// What differs between a working tree and the commit at which it left a revision: committed, staged, unstaged and
// untracked work, in submodules too.
#pragma once

#include "base/line_set.h"

typedef struct Changes Changes;

// For the working tree around `folder`.
Changes *changes_new(const char *folder, const char *revision, GError **error);
void changes_free(Changes *self);

// Drops the files that match, by their whole path or by that from the top of the working tree.
gboolean changes_forget(Changes *self, const char *glob, GError **error);

// The absolute paths of the files that are new or changed.
const GPtrArray *changes_paths(const Changes *self);

gboolean changes_have(const Changes *self, const char *path);

// The lines of a file that are new or changed, and its gaps. A line's ending does not count. NULL on failure.
const LineSet *changes_lines(Changes *self, const char *path, GError **error);

// Reads the output of `git diff --unified=0` for one file.
LineSet *changes_parse_hunks(const char *diff, gsize length);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Changes, changes_free)
