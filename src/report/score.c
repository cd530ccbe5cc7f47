#include "report/score.h"

#include "base/error.h"

void score_add(Score *self, Status status) {
    gboolean is_detected = status == STATUS_KILLED || status == STATUS_TIMEOUT;
    self->detected += is_detected;
    self->scored += is_detected || status == STATUS_SURVIVED || status == STATUS_NO_COVERAGE;
}

Score score_of(const Results *results) {
    Score score = {0};
    for (guint i = 0; i < results->mutant_count; i++)
        score_add(&score, results->mutants[i].status);
    return score;
}

guint score_hundredths(Score self) {
    return (guint)MIN((self.detected * 10000 + self.scored / 2) / self.scored,
                      self.detected < self.scored ? 9999U : 10000U);
}

gboolean score_is_below(Score self, guint percent) {
    return self.detected * 100 < self.scored * percent;
}

gboolean score_check(Score self, const Thresholds *thresholds, GError **error) {
    return !score_is_below(self, thresholds->break_at) ||
           fail(error, EXIT_LOW_SCORE,
                "The tests catch %u of %u mutants, which is below the %u%% of --break-at. Test the survivors.",
                (guint)self.detected, (guint)self.scored, thresholds->break_at);
}
