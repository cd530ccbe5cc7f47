#include "report/score.h"

#include "base/error.h"

void score_add(Score *self, Status status) {
    gboolean is_detected = status == STATUS_KILLED || status == STATUS_TIMEOUT;
    self->counts[status]++;
    self->detected += is_detected;
    self->scored += is_detected || status == STATUS_SURVIVED || status == STATUS_NO_COVERAGE;
}

Score score_of(const Results *results) {
    return score_of_range(results, 0, results->mutant_count);
}

Score score_of_range(const Results *results, guint first, guint end) {
    Score score = {0};
    for (guint i = first; i < end; i++)
        score_add(&score, results->mutants[i].status);
    return score;
}

guint score_end_of_file(const Results *results, guint first) {
    guint end = first;
    while (end < results->mutant_count && results->mutants[end].file == results->mutants[first].file)
        end++;
    return end;
}

guint score_hundredths(Score self) {
    return (guint)MIN((self.detected * 10000 + self.scored / 2) / self.scored,
                      self.detected < self.scored ? 9999U : 10000U);
}

gboolean score_is_below(Score self, guint percent) {
    return self.detected * 100 < self.scored * percent;
}

Grade score_grade(Score self, const Thresholds *thresholds) {
    if (self.scored == 0)
        return GRADE_NONE;
    if (score_is_below(self, thresholds->low))
        return GRADE_POOR;
    return score_is_below(self, thresholds->high) ? GRADE_FAIR : GRADE_GOOD;
}

char *score_format(Score self) {
    if (self.scored == 0)
        return g_strdup("n/a");
    return g_strdup_printf("%u.%02u%%", score_hundredths(self) / 100, score_hundredths(self) % 100);
}

gboolean score_check(Score self, const Thresholds *thresholds, GError **error) {
    return !score_is_below(self, thresholds->break_at) ||
           fail(error, EXIT_LOW_SCORE,
                "The tests catch %u of %u mutants, which is below the %u%% of --break-at. Test the survivors.",
                (guint)self.detected, (guint)self.scored, thresholds->break_at);
}
