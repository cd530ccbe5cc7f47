// The one mutant that is pasted into the user's sources. Its record lies in the store's folder.
#pragma once

#include "store/results.h"

typedef struct {
    char *id;
    char *path; // absolute
} Applied;

// Refuses if the file has changed since the run, or if a mutant is still applied.
gboolean applied_begin(Applied *self, const char *folder, const Results *results, const ResultMutant *mutant,
                       GError **error);

// `id` may be NULL, or the start of the mutant's id. Other changes to the file are kept.
gboolean applied_undo(Applied *self, const char *folder, const char *id, GError **error);

// Whether one is in its file now.
gboolean applied_find(Applied *self, const char *folder);

void applied_clear(Applied *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Applied, applied_clear)
