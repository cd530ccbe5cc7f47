// Finds a repository's solution, and lists its C# projects.
#pragma once

#include <glib.h>

// Paths are absolute.
typedef struct {
    char *path;          // NULL if the repository has no solution; then the projects are all that git tracks
    GPtrArray *projects; // sorted
} Solution;

// `named` may be NULL, for the solution that is nearest to `top`.
gboolean solution_find(Solution *self, const char *top, const char *named, GError **error);
void solution_clear(Solution *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Solution, solution_clear)
