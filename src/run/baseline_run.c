#include "run/baseline_run.h"

#include "base/error.h"

typedef struct {
    const Rig *rig;
    const SuitePass *forward; // NULL while it runs beside this one
    Limits limits;
    SuitePass *pass; // NULL if it could not be run
} Reversal;

static gpointer run_reversal(gpointer data) {
    Reversal *self = data;
    g_autoptr(Station) station = station_new(self->rig, NULL);
    self->pass = station ? suite_pass_reverse(station, self->forward, &self->limits, NULL) : NULL;
    return NULL;
}

static gboolean has_passed(const SuitePass *pass) {
    return pass && pass->failures->len == 0;
}

static Baseline *run_passes(const Rig *rig, gboolean in_parallel, GError **error) {
    g_autoptr(Station) station = station_new(rig, error);
    if (!station)
        return NULL;
    g_autofree char *record = g_strconcat(station->folder, ".record", NULL);
    Reversal reversal = {.rig = rig};
    GThread *beside = in_parallel ? g_thread_new("reversal", run_reversal, &reversal) : NULL;
    gint64 began = g_get_monotonic_time();
    g_autoptr(SuitePass) forward = suite_pass_forward(station, record, error);

    // Out of order, a test may wait for ever for what an earlier one would have done.
    gint64 forward_us = g_get_monotonic_time() - began;
    gint64 clock_us = 2 * forward_us + 5 * G_TIME_SPAN_SECOND;
    // Only the exact reverse puts a test that reads a cache ahead of every one that fills it.
    gboolean is_beside_right = beside && has_passed(forward) && suite_pass_kept_order(forward);
    g_debug("the reverse pass %s", is_beside_right ? "ran beside the forward one" : "follows the forward one");
    reversal.limits.clock_us = is_beside_right ? clock_us : 1;
    if (beside)
        g_thread_join(beside);
    if (!is_beside_right && has_passed(forward)) {
        g_clear_pointer(&reversal.pass, suite_pass_free);
        reversal = (Reversal){rig, forward, {.clock_us = clock_us}, NULL};
        run_reversal(&reversal);
    }
    g_autoptr(SuitePass) reverse = reversal.pass;

    if (!has_passed(forward)) {
        if (forward)
            fail(error, EXIT_TESTS_FAILED,
                 "With no mutant on, tests of %s fail:%s\nMend or skip them until 'dotnet test' passes.",
                 rig->tests->name, forward->failures->str);
        return NULL;
    }
    gboolean can_compare = reverse && roster_matches(forward->roster, reverse->roster);
    Baseline *self = baseline_new(forward, can_compare ? reverse : NULL, rig->site_count);
    self->record = g_steal_pointer(&record);
    return self;
}

Baseline *baseline_run(const Rig *rig, gboolean in_parallel, GError **error) {
    // Side by side, the passes may fight over a port or a file. So only a failure alone counts.
    Baseline *self = in_parallel ? run_passes(rig, TRUE, NULL) : NULL;
    return self ? self : run_passes(rig, FALSE, error);
}
