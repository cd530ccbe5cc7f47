// Reads earlier runs from the store in `folder`, without beginning one. If the folder has moved, as in a copy of the
// repository, the project's root is taken to have moved with it.
#pragma once

#include "store/loaded_run.h"

LoadedRun *archive_load_latest(const char *folder, GError **error);

// The one mutant whose id starts so, from the latest run that has any; see loaded_run_new_of.
LoadedRun *archive_load_mutant(const char *folder, const char *id, GError **error);
