// Joins what the suites say of each mutant into one verdict, which it stores and counts.
#pragma once

#include "campaign/front.h"
#include "run/killers.h"

// Gets each verdict as it is stored, from one thread at a time.
typedef gboolean HearVerdict(gpointer hearer, const ResultMutant *verdict, GError **error);

typedef struct {
    const GPtrArray *fronts; // open
    Store *store;
    Killers *killers;  // NULL unless all are to be found
    HearVerdict *hear; // may be NULL
    gpointer hearer;
    guint done, total, survived;
} Standings;

// Whether a suite's verdict makes those of the others needless.
gboolean standings_is_decided(const Standings *self, const Mutant *mutant);

// Call it when one of the mutant's rulings has changed. It stays Pending until it is decided or has them all.
gboolean standings_update(Standings *self, Mutant *mutant, GError **error);

// Stores the mutant's result as it is.
gboolean standings_store(const Standings *self, const Mutant *mutant, GError **error);
