// Digests of files, each read once in a run.
#pragma once

#include "base/digest.h"

typedef struct FileDigests FileDigests;

// `place` is the path of the repository, which no digest holds.
FileDigests *file_digests_new(const char *place);
void file_digests_free(FileDigests *self);

const char *file_digests_place(const FileDigests *self);

// Of its content. It follows a link to a file, and what cannot be read gives 0. Past a limit on the files and bytes of
// a run, a file's size and time stand in for its content.
Digest file_digests_get(FileDigests *self, const char *path);

// A file that has been written since it was digested, or NULL. Those that had been written since `began_ns` by then are
// taken to be the work of tests.
const char *file_digests_find_rewritten(const FileDigests *self, gint64 began_ns);

// Appends the files at or below `path`, in order. `is_wanted` may be NULL, and is also asked about folders.
void file_digests_list(const char *path, gboolean (*is_wanted)(const char *name), GPtrArray *paths);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FileDigests, file_digests_free)
