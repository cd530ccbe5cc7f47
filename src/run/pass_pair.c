#include "run/pass_pair.h"

#include "run/optimiser.h"

typedef struct {
    const Rig *rig;
    const SuitePass *forward; // NULL while that runs beside this one
    Limits limits;
    gboolean skips_optimiser;
    SuitePass *pass; // NULL if it could not be run
} Reversal;

static gpointer run_reversal(gpointer data) {
    Reversal *self = data;
    g_autoptr(Station) station = station_new(self->rig, NULL);
    g_clear_pointer(&self->pass, suite_pass_free);
    if (station) {
        station->skips_optimiser = self->skips_optimiser;
        self->pass = suite_pass_reverse(station, self->forward, &self->limits, NULL);
    }
    return NULL;
}

static gboolean has_passed(const SuitePass *pass) {
    return pass && pass->failure_count == 0;
}

gboolean pass_pair_run(PassPair *self, const Rig *rig, const Selection *left_out, gboolean in_parallel,
                       GError **error) {
    g_autoptr(Station) station = station_new(rig, error);
    if (!station)
        return FALSE;
    self->record = g_strconcat(station->folder, ".record", NULL);
    Reversal reversal = {.rig = rig, .skips_optimiser = TRUE};
    GThread *beside = in_parallel ? g_thread_new("reversal", run_reversal, &reversal) : NULL;
    gint64 began = g_get_monotonic_time();
    self->forward = suite_pass_forward(station, left_out, self->record, error);

    // Out of order, a test may wait for ever for what an earlier one would have done.
    gint64 clock_us = 2 * (g_get_monotonic_time() - began) + 5 * G_TIME_SPAN_SECOND;
    // Only the exact reverse puts a test that reads a cache ahead of every one that fills it.
    gboolean is_bet_won = beside && has_passed(self->forward) && suite_pass_kept_order(self->forward);
    reversal.limits.clock_us = is_bet_won ? clock_us : 1;
    if (beside)
        g_thread_join(beside);
    reversal.forward = self->forward;
    reversal.limits.clock_us = clock_us;
    if (has_passed(self->forward) && !is_bet_won) {
        g_debug("the reverse pass follows the forward one");
        run_reversal(&reversal);
    }
    // A test may have failed for want of the optimiser, or in a fight with the other pass over a port or a file.
    if (has_passed(self->forward) && !has_passed(reversal.pass)) {
        reversal.skips_optimiser = FALSE;
        run_reversal(&reversal);
    }
    self->reverse = reversal.pass;
    if (self->reverse && !(has_passed(self->forward) && roster_matches(self->forward->roster, self->reverse->roster)))
        g_clear_pointer(&self->reverse, suite_pass_free);
    self->skips_optimiser = self->reverse && reversal.skips_optimiser && !optimiser_pays(self->forward, self->reverse);
    return self->forward != NULL;
}

void pass_pair_clear(PassPair *self) {
    g_clear_pointer(&self->forward, suite_pass_free);
    g_clear_pointer(&self->reverse, suite_pass_free);
    g_clear_pointer(&self->record, g_free);
}
