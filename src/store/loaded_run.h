// One run read from the database, with the memory that its Results point into.
#pragma once

#include "store/database.h"
#include "store/results.h"

typedef struct LoadedRun LoadedRun;

LoadedRun *loaded_run_new(sqlite3 *database, gint64 run, GError **error);
void loaded_run_free(LoadedRun *self);

enum { EVERY_MUTANT = -1 };

// With only the mutant of that number, and the source of only its file.
LoadedRun *loaded_run_new_of(sqlite3 *database, gint64 run, gint64 only, GError **error);

const Results *loaded_run_results(const LoadedRun *self);
void loaded_run_set_root(LoadedRun *self, const char *project_root);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LoadedRun, loaded_run_free)
