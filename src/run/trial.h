// Gives one mutant its verdict from one suite.
#pragma once

#include "run/controls.h"
#include "run/ranking.h"

// What a worker tries mutants with.
typedef struct {
    const Baseline *baseline;
    Controls *controls;
    Ranking *ranking;
    Ladder *ladder;
    gboolean uses_coverage; // without it, every mutant faces the whole suite
} Court;

typedef struct {
    Status status;
    gint killer;  // by the baseline's numbers, or NO_TEST
    char *reason; // may be NULL; the caller frees it
} Verdict;

gboolean trial_run(const Court *court, const Mutant *mutant, Verdict *verdict, GError **error);
