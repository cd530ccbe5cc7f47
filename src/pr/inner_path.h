// Paths within a repository. They have '/', letter case counts, and the repository's own path is "".
#pragma once

#include <glib.h>

// Without "." and "..", and with '/' for '\'. NULL if it is absolute or leads outside. The caller frees it.
char *inner_path_tidy(const char *path);

// What follows `root` in `path`, or NULL if the path is not at or below it.
const char *inner_path_below(const char *path, const char *root);

gboolean inner_path_is_below_any(const char *path, const GPtrArray *roots);
