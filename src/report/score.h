// The mutation score, and the thresholds that judge it.
#pragma once

#include "store/results.h"

// In percent.
typedef struct {
    guint high, low, break_at;
} Thresholds;

typedef struct {
    guint64 detected, scored;
    guint counts[STATUS_COUNT];
} Score;

typedef enum { GRADE_NONE, GRADE_POOR, GRADE_FAIR, GRADE_GOOD } Grade;

// Counts one more mutant.
void score_add(Score *self, Status status);
Score score_of(const Results *results);
Score score_of_range(const Results *results, guint first, guint end);

// The end of the range of mutants that share a file with this one.
guint score_end_of_file(const Results *results, guint first);

// In hundredths of a percent, rounded, but 100% only if nothing was missed. `scored` must not be 0.
guint score_hundredths(Score self);

// Exact, with no rounding. FALSE if no mutant is scored.
gboolean score_is_below(Score self, guint percent);

Grade score_grade(Score self, const Thresholds *thresholds);

// "87.50%", or "n/a" if no mutant is scored. The caller frees it.
char *score_format(Score self);

// Fails with EXIT_LOW_SCORE below `break_at`.
gboolean score_check(Score self, const Thresholds *thresholds, GError **error);
