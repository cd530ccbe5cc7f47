// The mutation score, and the thresholds that judge it.
#pragma once

#include "store/results.h"

// In percent.
typedef struct {
    guint high, low, break_at;
} Thresholds;

typedef struct {
    guint64 detected, scored;
} Score;

// Counts one more mutant.
void score_add(Score *self, Status status);
Score score_of(const Results *results);

// In hundredths of a percent, rounded, but 100% only if nothing was missed. `scored` must not be 0.
guint score_hundredths(Score self);

// Exact, with no rounding. FALSE if no mutant is scored.
gboolean score_is_below(Score self, guint percent);

// Fails with EXIT_LOW_SCORE below `break_at`.
gboolean score_check(Score self, const Thresholds *thresholds, GError **error);
