// A copy of the user's repository, in which a source file may be edited, built and tested.
//
// It lies in a mirror of the repository's whole path, with links to whatever lies beside the ancestors, so that the
// build still finds the files above it.
#pragma once

#include <glib.h>

typedef struct Replica Replica;

// `folder` must not exist yet. The array of Projects is borrowed; their outputs are not copied.
Replica *replica_new(const char *folder, const char *root, const GPtrArray *projects, GError **error);

// Deletes the copy.
void replica_free(Replica *self);

// Where the copy has an absolute path. The caller frees it.
char *replica_path(const Replica *self, const char *path);

// Gives a file of the repository new text in the copy.
gboolean replica_edit(Replica *self, const char *path, const char *text, GError **error);

// Undoes all edits, and whatever tests have done outside the output folders.
gboolean replica_reset(Replica *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Replica, replica_free)
