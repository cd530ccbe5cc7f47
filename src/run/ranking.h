// Guesses which tests will kill a mutant, from who killed the mutants near it. The workers of a suite share one.
#pragma once

#include "run/baseline.h"
#include "run/selection.h"

typedef struct Ranking Ranking;

Ranking *ranking_new(const Baseline *baseline);
void ranking_free(Ranking *self);

// `unit` is the mutant's member. Mutants are taken to arrive roughly in the order of the source. `took_us` matters for
// a test that fails far more slowly than it passes, as by waiting in vain.
void ranking_note_kill(Ranking *self, guint unit, guint32 test, gint64 took_us);

// What an earlier run found: the test that killed a mutant, FORECAST_SURVIVAL or NO_TEST.
enum { FORECAST_SURVIVAL = NO_TEST - 1 };

// How often, of late, a mutant that passed its first guesses was killed after all.
void ranking_note_late_verdict(Ranking *self, gboolean is_kill);
double ranking_late_kill_chance(Ranking *self);

typedef struct {
    guint32 test;
    gboolean killed_nearby;
    double promise; // its chance to kill, over its cost
} RankedTest;

// An array of RankedTests, the most promising first. With `adds_nearby`, killers nearby join the candidates,
// and so does the forecast one.
GArray *ranking_order(Ranking *self, guint unit, gint forecast, const Selection *candidates, gboolean adds_nearby);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ranking, ranking_free)
