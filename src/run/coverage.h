// What a suite's baseline says of one mutant, over all of its sites.
#pragma once

#include "mutate/catalog.h"
#include "run/baseline.h"
#include "run/selection.h"

typedef struct {
    Selection *tests;
    gint first_test;
    gboolean carries_state;
} Coverage;

Coverage coverage_of(const Baseline *baseline, const Mutant *mutant);
void coverage_clear(Coverage *self);

// Whether anything reaches the mutant: a test, a fixture or a data source.
gboolean coverage_exists(const Baseline *baseline, const Mutant *mutant);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Coverage, coverage_clear)
