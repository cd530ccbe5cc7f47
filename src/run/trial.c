// A trial is a series of hearings, each in a process of its own. The first ones are guesses: a few promising tests,
// then more, which can only kill. The full hearing has every test that could notice, in the suite's own order. If its
// result cannot be trusted, the whole suite follows, and then the whole suite in a new process.
#include "run/trial.h"

#include "run/coverage.h"

enum {
    FIRST_GUESS_US = 2000,
    GUESS_GROWTH = 5,
    // A slower test is worth a run of its own, to learn whether it can be left out.
    SLOW_TEST_US = 100 * 1000,
    LONGEST_REASON = 300,
};

typedef enum { HEARD_PASS, HEARD_KILL, HEARD_UNREACHED, HEARD_DOUBT } Heard;

typedef struct {
    const Court *court;
    const Mutant *mutant;
    Coverage coverage;
    Heard heard;
    Attempt last;
} Trial;

static gboolean hear(Trial *self, const Selection *selection, guint highest_rung, GError **error) {
    const Court *court = self->court;
    attempt_clear(&self->last);
    if (!ladder_attempt(court->ladder, highest_rung, self->mutant, selection, &self->last, NULL, error))
        return FALSE;
    gboolean counts = self->last.was_reached;
    if (self->last.outcome.ending == REPLY_DONE) {
        self->heard = counts ? HEARD_PASS : HEARD_UNREACHED;
        return TRUE;
    }
    // The baseline is the control of the whole suite in a new process.
    gboolean is_controlled = !selection && self->last.rung == LADDER_NEW_PROCESS;
    if (counts && !is_controlled &&
        !controls_check(court->controls, court->ladder, &self->last, selection, &counts, error))
        return FALSE;
    self->heard = counts ? HEARD_KILL : HEARD_DOUBT;
    return TRUE;
}

static gint64 cost_of(const Baseline *baseline, const Selection *selection) {
    gint64 cost_us = 0;
    for (guint i = 0; i < selection->len; i++)
        cost_us += baseline->tests[selection_at(selection, i)].cost_us;
    return cost_us;
}

// Each guess costs several times the last, so that together they add little to a survivor's full hearing.
static gboolean hear_guesses(Trial *self, gint64 full_cost_us, guint full_count, GError **error) {
    const Baseline *baseline = self->court->baseline;
    const Coverage *coverage = &self->coverage;
    g_autoptr(GArray) ranked =
        ranking_order(self->court->ranking, self->mutant->unit, coverage->tests, coverage->carries_state);
    const RankedTest *next = (const RankedTest *)ranked->data;
    const RankedTest *end = ranked->len ? next + ranked->len : next;
    gboolean is_slow_to_start = ladder_rung_for(self->court->ladder, self->mutant, NULL) < LADDER_DISCOVERED;
    gint64 budget_us = is_slow_to_start ? baseline->setup_us / 4 : FIRST_GUESS_US;

    for (; next < end && self->heard != HEARD_KILL && self->heard != HEARD_DOUBT; budget_us *= GUESS_GROWTH) {
        gboolean is_favourite = next == (const RankedTest *)ranked->data && next->killed_nearby && !is_slow_to_start;
        if (!is_favourite && 2 * budget_us > full_cost_us)
            break;
        g_autoptr(Selection) guess = selection_new();
        for (gint64 spent_us = 0; next < end && !(is_favourite && guess->len); next++) {
            spent_us += baseline->tests[next->test].cost_us;
            if (spent_us > budget_us && !is_favourite)
                break;
            if (!baseline->tests[next->test].is_dependent)
                selection_add(guess, next->test);
        }
        if (guess->len == 0)
            continue;
        // One-time work must fall to the same test as in the whole suite.
        if (coverage->carries_state && coverage->first_test != NO_TEST)
            selection_add(guess, (guint32)coverage->first_test);
        if (guess->len >= full_count)
            break;
        if (!hear(self, guess, LADDER_TOP, error))
            return FALSE;
    }
    return TRUE;
}

// The tests that reach the mutant, and those up to the last that needs its predecessors. If it carries state, any test
// may read what it left.
static Selection *tests_that_could_notice(const Trial *self) {
    const Baseline *baseline = self->court->baseline;
    guint last_dependent = controls_last_dependent(self->court->controls);
    Selection *tests = g_array_copy(self->coverage.tests);
    for (guint32 i = 0; (last_dependent || self->coverage.carries_state) && i < baseline->test_count; i++) {
        const Test *test = &baseline->tests[i];
        if (test->runs &&
            (test->position <= last_dependent || (self->coverage.carries_state && test->cost_us < SLOW_TEST_US)))
            selection_add(tests, i);
    }
    return tests;
}

// A test that reads what a site left behind has to produce it when it runs alone.
static gboolean add_slow_readers(const Trial *self, Selection *tests, GError **error) {
    const Court *court = self->court;
    for (guint32 i = 0; self->coverage.carries_state && i < court->baseline->test_count; i++) {
        gboolean reaches = FALSE;
        if (court->baseline->tests[i].runs && !selection_has(tests, i) &&
            !controls_reach_alone(court->controls, court->ladder, i, self->mutant, &reaches, error))
            return FALSE;
        if (reaches)
            selection_add(tests, i);
    }
    return TRUE;
}

static gboolean hear_covering_tests(Trial *self, GError **error) {
    g_autoptr(Selection) full = tests_that_could_notice(self);
    if (!hear_guesses(self, cost_of(self->court->baseline, full), full->len, error))
        return FALSE;
    if (self->heard == HEARD_KILL)
        return TRUE;
    // A failed control may have shown one more test to be dependent.
    g_array_unref(full);
    full = tests_that_could_notice(self);
    if (!add_slow_readers(self, full, error))
        return FALSE;
    // New rows may appear if discovery reaches the mutant.
    gboolean is_in_discovery = self->coverage.carries_state && self->coverage.tests->len == 0;
    return hear(self, is_in_discovery ? NULL : full, LADDER_TOP, error);
}

static Verdict verdict_of(const Trial *self) {
    const Outcome *outcome = &self->last.outcome;
    const char *test =
        outcome->test == NO_TEST ? "A fixture" : roster_at(self->court->baseline->roster, outcome->test)->name;
    if (self->heard == HEARD_PASS)
        return (Verdict){STATUS_SURVIVED, NO_TEST, NULL};
    if (self->heard == HEARD_UNREACHED)
        return (Verdict){STATUS_NO_COVERAGE, NO_TEST, NULL};
    if (self->heard == HEARD_DOUBT)
        return (Verdict){STATUS_RUNTIME_ERROR, NO_TEST, g_strdup_printf("%s also fails without the mutant.", test)};
    switch (outcome->ending) {
    case REPLY_RAN_AWAY:
        return (Verdict){STATUS_TIMEOUT, outcome->test, g_strdup("It ran for far more steps than without the mutant.")};
    case REPLY_TOO_SLOW:
        return (Verdict){STATUS_TIMEOUT, outcome->test, g_strdup("It ran for far longer than without the mutant.")};
    case REPLY_TOO_BIG:
        return (Verdict){STATUS_TIMEOUT, outcome->test, g_strdup("It took far more memory than without the mutant.")};
    case REPLY_CRASHED:
        return (Verdict){STATUS_KILLED, outcome->test, g_strdup("The test process ended.")};
    default:
        return (Verdict){
            STATUS_KILLED, outcome->test,
            g_utf8_substring(outcome->message, 0, MIN(g_utf8_strlen(outcome->message, -1), LONGEST_REASON))};
    }
}

gboolean trial_run(const Court *court, const Mutant *mutant, Verdict *verdict, GError **error) {
    Trial self = {court, mutant, coverage_of(court->baseline, mutant), .heard = HEARD_UNREACHED};
    gboolean is_heard = !court->uses_coverage || hear_covering_tests(&self, error);
    if (is_heard && self.heard != HEARD_PASS && self.heard != HEARD_KILL)
        is_heard = hear(&self, NULL, LADDER_TOP, error);
    if (is_heard && self.heard == HEARD_DOUBT && self.last.rung != LADDER_NEW_PROCESS)
        is_heard = hear(&self, NULL, LADDER_NEW_PROCESS, error);
    if (is_heard)
        *verdict = verdict_of(&self);
    if (is_heard && verdict->killer != NO_TEST)
        ranking_note_kill(court->ranking, mutant->unit, (guint32)verdict->killer);
    attempt_clear(&self.last);
    coverage_clear(&self.coverage);
    return is_heard;
}
