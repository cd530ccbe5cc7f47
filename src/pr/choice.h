// Chooses the scopes and files that fit a pull request's budget, and records what is left out.
#pragma once

#include "pr/scopes.h"
#include "pr/touches.h"

typedef struct {
    const PrScope *scope;
    gboolean is_full; // all the code in its files is mutated, not only what has changed
    GPtrArray *files; // relative to the source root
} Pick;

typedef struct {
    GArray *picks;
    GPtrArray *omitted_scopes; // names
    GPtrArray *omitted_files;  // "scope::path"
    guint changed_count;
} Choice;

// Borrows the scopes and the touches. Files are looked for in `top`. `workflow` is the running one's path, or NULL.
Choice *choice_new(const Scopes *scopes, const GArray *touches, const char *top, const char *workflow);
void choice_free(Choice *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Choice, choice_free)
