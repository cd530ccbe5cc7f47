// One run read from the database, with the memory that its Results point into.
#pragma once

#include "store/database.h"
#include "store/results.h"

typedef struct LoadedRun LoadedRun;

LoadedRun *loaded_run_new(sqlite3 *database, gint64 run, GError **error);
void loaded_run_free(LoadedRun *self);

const Results *loaded_run_results(const LoadedRun *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LoadedRun, loaded_run_free)
