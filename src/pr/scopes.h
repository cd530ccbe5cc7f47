// The parts into which a repository's mutation testing is divided, and the budget of one pull request.
// Paths have '/' and are relative to the repository, whose own path is "".
#pragma once

#include <glib.h>

typedef struct {
    guint most_scopes, most_files, timeout_minutes, most_parallel;
} PrLimits;

typedef struct {
    const char *name;
    gint64 priority;
    const char *project; // as --project takes it
    const char *working_folder, *source_root;
    GPtrArray *test_projects; // absolute; none means the one in the working folder
    GPtrArray *test_roots, *trigger_roots;
    GPtrArray *priority_files; // relative to the source root
    GPtrArray *foreign_roots;  // those of other projects, below the source root
} PrScope;

typedef struct {
    PrLimits limits;
    GPtrArray *flags;   // for every `allele run`
    GPtrArray *scopes;  // PrScopes
    const char *origin; // the scopes file, or NULL if it is outside the repository or there is none
    GStringChunk *texts;
} Scopes;

// With the usual limits, and no scope.
Scopes *scopes_new(void);
void scopes_free(Scopes *self);

PrScope *scopes_add(Scopes *self, const char *name);

// Ignores letter case. NULL if there is none of that name.
const PrScope *scopes_find(const Scopes *self, const char *name);

// A copy that lasts as long as the scopes.
char *scopes_keep(Scopes *self, const char *text);

// Whether the file lies in the scope's own project.
gboolean pr_scope_has_source(const PrScope *self, const char *path);

// A scope's name is also that of a folder and of a check.
gboolean pr_scope_name_is_valid(const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scopes, scopes_free)
