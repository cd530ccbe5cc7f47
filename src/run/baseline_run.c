#include "run/baseline_run.h"

#include "base/error.h"
#include "run/pass_pair.h"

enum {
    // A test that fails in so many passes in a row is taken to fail always. A slow suite gets only two.
    PASSES_TO_CONVICT = 5,
    SLOW_PASS_SECONDS = 3,
    MOST_PASSES = 12,
    MOST_FAILURES_SHOWN = 10,
};

typedef struct {
    Selection *left_out;
    Selection *flaky, *shy; // those that have failed alone, and beside the reverse pass
    Selection *stubborn;    // those that have failed in every pass since the last were left out
    guint passes;
} Tally;

static void tally_clear(Tally *self) {
    g_array_unref(self->left_out);
    g_array_unref(self->flaky);
    g_array_unref(self->shy);
    g_array_unref(self->stubborn);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tally, tally_clear)

// Tells whether there is hope that another pass will succeed.
static gboolean tally_failures(Tally *self, const SuitePass *pass, gboolean was_alone, gboolean was_slow) {
    gboolean starts_anew = ++self->passes == 1 || self->passes == MOST_PASSES;
    g_autoptr(Selection) before = self->stubborn;
    self->stubborn = selection_new();
    for (guint32 test = 0; test < pass->roster->len; test++) {
        if (!pass->tests[test].failure)
            continue;
        selection_add(was_alone ? self->flaky : self->shy, test);
        if (starts_anew || selection_has(before, test))
            selection_add(self->stubborn, test);
    }
    gboolean has_culprit = self->stubborn->len > 0 || pass->stray_failure;
    return self->passes < (!has_culprit ? MOST_PASSES : was_slow ? 2 : PASSES_TO_CONVICT);
}

static void fail_with_tests(const Rig *rig, const SuitePass *pass, const Selection *tests, GError **error) {
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0; i < MIN(tests->len, MOST_FAILURES_SHOWN); i++)
        g_string_append_printf(lines, "\n  %s: %s", roster_at(pass->roster, selection_at(tests, i))->name,
                               pass->tests[selection_at(tests, i)].failure);
    if (tests->len > MOST_FAILURES_SHOWN)
        g_string_append_printf(lines, "\n  and %u more", tests->len - MOST_FAILURES_SHOWN);
    if (pass->stray_failure)
        g_string_append_printf(lines, "\n  Outside any test: %s", pass->stray_failure);
    fail(error, EXIT_TESTS_FAILED, "With no mutant on, tests of %s fail:%s\nMend them until 'dotnet test' passes%s.",
         rig->tests->name, lines->str, tests->len ? ", or leave them out with --skip-failing-tests" : "");
}

static void distrust(Baseline *baseline, const Selection *tests, Trust trust) {
    for (guint i = 0; i < tests->len && selection_at(tests, i) < baseline->test_count; i++) {
        Test *test = &baseline->tests[selection_at(tests, i)];
        test->trust = trust;
        test->has_lapsed = test->runs;
    }
}

Baseline *baseline_run(const Rig *rig, const BaselineOptions *options, GError **error) {
    g_auto(Tally) tally = {selection_new(), selection_new(), selection_new(), selection_new(), 0};
    gint64 began_ns = g_get_real_time() * 1000;
    for (gboolean in_parallel = options->in_parallel;; in_parallel = FALSE) {
        g_auto(PassPair) pair = {0};
        gint64 began = g_get_monotonic_time();
        if (!pass_pair_run(&pair, rig, tally.left_out, in_parallel, in_parallel ? NULL : error)) {
            if (in_parallel)
                continue;
            return NULL;
        }
        if (pair.forward->failure_count == 0) {
            Baseline *self = baseline_new(pair.forward, pair.reverse, rig->site_count);
            self->record = g_steal_pointer(&pair.record);
            self->began_ns = began_ns;
            self->skips_optimiser = pair.skips_optimiser;
            selection_add_all(self->left_out, tally.left_out);
            distrust(self, tally.shy, TRUST_IF_ALONE);
            distrust(self, tally.flaky, TRUST_FLAKY);
            return self;
        }

        gboolean was_slow = g_get_monotonic_time() - began > SLOW_PASS_SECONDS * G_TIME_SPAN_SECOND;
        if (tally_failures(&tally, pair.forward, !in_parallel, was_slow))
            continue;
        guint known = tally.left_out->len;
        selection_add_all(tally.left_out, tally.stubborn);
        if (!options->skips_failing || tally.left_out->len == known) {
            fail_with_tests(rig, pair.forward, tally.stubborn, error);
            return NULL;
        }
        tally.passes = 0;
    }
}
