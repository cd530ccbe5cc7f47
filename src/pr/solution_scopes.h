// Scopes for a repository with no scopes file: one for each project that a test project uses.
#pragma once

#include "pr/scopes.h"
#include "report/console.h"

// `solution` may be NULL; see solution_find.
Scopes *solution_scopes_new(const char *top, const char *solution, Console *console, GError **error);

// The same from the projects' sketches.
Scopes *solution_scopes_of(const GPtrArray *sketches, const char *top);
