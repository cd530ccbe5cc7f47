// The mutants that a request is about: its `files`, or its `mutants`.
#pragma once

#include "base/json_value.h"
#include "mutate/scope.h"
#include "store/results.h"

typedef struct Targets Targets;

// `params` may be NULL. Relative paths start at `folder`, which is absolute.
Targets *targets_new(json_object *params, const char *folder, GError **error);
void targets_free(Targets *self);

// Keeps the scope to their lines, in the sources of these Projects. Call it before the next two.
void targets_limit(Targets *self, const GPtrArray *projects, Scope *scope);

// Whether the request names this source, or a folder above it.
gboolean targets_name_file(const Targets *self, const char *path);

gboolean targets_have(const Targets *self, const Results *results, const ResultMutant *mutant);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Targets, targets_free)
