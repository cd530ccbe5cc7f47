// Arithmetic on absolute, canonical paths. Nothing here touches the disk.
#pragma once

#include <glib.h>

// Whether `path` is `folder` or lies below it.
gboolean path_is_within(const char *path, const char *folder);

// The caller frees the results.
char *path_relative(const char *path, const char *folder);
char *path_common_folder(const char *folder, const char *path);
char *path_with_extension(const char *path, const char *extension);

// Ignores letter case.
gboolean path_has_suffix(const char *path, const char *suffix);

// Sorts paths or file names by their bytes.
void paths_sort(GPtrArray *paths);

// Whether `path`, or a folder above it, is a key of `places`.
gboolean paths_hold(GHashTable *places, const char *path);
