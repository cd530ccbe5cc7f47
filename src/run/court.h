// What a worker tries mutants with, and what comes of it.
#pragma once

#include "run/controls.h"
#include "run/ranking.h"
#include "run/reputation.h"

typedef struct {
    const Baseline *baseline;
    Controls *controls;
    Ranking *ranking;
    Reputation *reputation;
    Ladder *ladder;
    gboolean uses_coverage;  // without it, the mutant faces the whole suite
    gboolean is_alone;       // no other worker is running a test
    Ladder *unmutated;       // for controls, if `ladder` has the mutant compiled in; or else NULL
    struct Killers *killers; // NULL unless a trial goes on after its first kill
    const gint *forecasts;   // by the mutant's index; see ranking.h. May be NULL
} Court;

static inline gint court_forecast(const Court *self, const Mutant *mutant) {
    return self->forecasts ? self->forecasts[mutant->index] : NO_TEST;
}

typedef struct {
    Status status; // Pending if it has to be tried again, alone
    gint killer;   // by the baseline's numbers, or NO_TEST; for Pending, the test that failed
    char *reason;  // may be NULL; the caller frees it
    gboolean faced_all;
    gboolean faced_quick; // every test but the slow ones
} Verdict;
