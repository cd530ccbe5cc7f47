// A trial is a series of hearings, each in a process of its own. The first ones are guesses: a few promising tests,
// then more, which can only kill. The full hearing has every test that could notice, in the suite's own order. If its
// result cannot be trusted, the whole suite follows, and then the whole suite in a new process.
#include "run/trial.h"

#include "run/coverage.h"
#include "run/hearing.h"
#include "run/killers.h"

// A later guess must cost this many times less than the full hearing, times the chance that it saves one.
enum { FIRST_GUESS_US = 2000, GUESS_GROWTH = 5, EARLY_GUESSES = 2, LATE_GUESS_MARGIN = 3 };

typedef struct {
    Hearing hearing;
    Coverage coverage;
    guint guesses;        // that it has passed
    gboolean faces_quick; // its full hearing has every test but the slow ones
} Trial;

static gboolean is_worth_guessing(const Trial *self, gint64 budget_us, gint64 cost_us, gint64 full_cost_us) {
    if (self->guesses < EARLY_GUESSES)
        return GUESS_GROWTH * budget_us <= full_cost_us;
    return (double)(LATE_GUESS_MARGIN * MAX(cost_us, budget_us / GUESS_GROWTH)) <=
           ranking_late_kill_chance(self->hearing.court->ranking) * (double)full_cost_us;
}

// Each guess costs several times the last, so that together they add little to a survivor's full hearing.
static gboolean hear_guesses(Trial *self, gint64 full_cost_us, guint full_count, GError **error) {
    const Baseline *baseline = self->hearing.court->baseline;
    const Coverage *coverage = &self->coverage;
    gint forecast = court_forecast(self->hearing.court, self->hearing.mutant);
    if (forecast == FORECAST_SURVIVAL)
        return TRUE;
    g_autoptr(GArray) ranked = ranking_order(self->hearing.court->ranking, self->hearing.mutant->unit, forecast,
                                             coverage->tests, coverage->carries_state);
    const RankedTest *next = (const RankedTest *)ranked->data;
    const RankedTest *end = ranked->len ? next + ranked->len : next;
    gboolean is_slow_to_start =
        ladder_rung_for(self->hearing.court->ladder, &(Request){&self->hearing.mutant, 1, .highest_rung = LADDER_TOP}) <
        LADDER_DISCOVERED;
    gint64 budget_us = is_slow_to_start ? baseline->setup_us / 4 : FIRST_GUESS_US;

    for (; next < end && self->hearing.heard <= HEARD_PASS; budget_us *= GUESS_GROWTH) {
        gboolean is_favourite = next == (const RankedTest *)ranked->data && next->killed_nearby && !is_slow_to_start;
        g_autoptr(Selection) guess = selection_new();
        for (gint64 spent_us = 0; next < end && !(is_favourite && guess->len); next++) {
            spent_us += baseline->tests[next->test].cost_us;
            if (spent_us > budget_us && !is_favourite)
                break;
            if (!baseline->tests[next->test].is_dependent)
                selection_add(guess, next->test);
        }
        if (!is_favourite && !is_worth_guessing(self, budget_us, baseline_cost_us(baseline, guess), full_cost_us))
            break;
        g_array_unref(controls_take_touchy(self->hearing.court->controls, guess));
        if (guess->len == 0)
            continue;
        // One-time work must fall to the same test as in the whole suite.
        if (self->hearing.companion != NO_TEST)
            selection_add(guess, (guint32)self->hearing.companion);
        if (guess->len >= full_count)
            break;
        if (!hearing_hold(&self->hearing, guess, LADDER_TOP, error))
            return FALSE;
        self->guesses += self->hearing.heard <= HEARD_PASS;
    }
    return TRUE;
}

static gboolean may_read(const Hearing *hearing, guint32 test) {
    return solos_may_read(controls_solos(hearing->court->controls), hearing->court->ladder, test, hearing->mutant);
}

// The tests that reach the mutant, those up to the last that needs its predecessors, and the quick ones that may read
// what it left.
static Selection *tests_that_could_notice(Trial *self) {
    const Baseline *baseline = self->hearing.court->baseline;
    guint last_dependent = controls_last_dependent(self->hearing.court->controls);
    Selection *tests = g_array_copy(self->coverage.tests);
    self->faces_quick = self->coverage.carries_state;
    for (guint32 i = 0; (last_dependent || self->coverage.carries_state) && i < baseline->test_count; i++) {
        const Test *test = &baseline->tests[i];
        gboolean is_quick = test->cost_us < SLOW_TEST_US;
        if (!test->runs)
            continue;
        if (test->position <= last_dependent ||
            (self->coverage.carries_state && is_quick && may_read(&self->hearing, i)))
            selection_add(tests, i);
        else if (is_quick && !selection_has(tests, i))
            self->faces_quick = FALSE;
    }
    return tests;
}

// A touchy test gets a process of its own. One may come to light on the way.
static gboolean hear_in_full(Hearing *hearing, Selection *tests, GError **error) {
    g_autoptr(Selection) touchy = selection_new();
    for (gboolean is_first = TRUE;; is_first = FALSE) {
        g_autoptr(Selection) found = controls_take_touchy(hearing->court->controls, tests);
        selection_add_all(touchy, found);
        if (!is_first && (hearing->heard != HEARD_DOUBT || found->len == 0))
            break;
        if (!hearing_hold(hearing, tests, LADDER_TOP, error))
            return FALSE;
    }
    gboolean was_reached = hearing->heard == HEARD_PASS;
    for (guint i = 0; i < touchy->len && hearing->heard <= HEARD_PASS; i++) {
        g_autoptr(Selection) one = selection_new();
        selection_add(one, selection_at(touchy, i));
        if (!hearing_hold(hearing, one, LADDER_TOP, error))
            return FALSE;
        was_reached |= hearing->heard == HEARD_PASS;
    }
    if (was_reached && hearing->heard == HEARD_UNREACHED)
        hearing->heard = HEARD_PASS;
    return TRUE;
}

static gboolean hear_slow_readers(Hearing *hearing, const Selection *faced, gint first_test, GError **error) {
    const Court *court = hearing->court;
    g_autoptr(Selection) readers = selection_new();
    for (guint32 i = 0; i < court->baseline->test_count; i++) {
        if (!court->baseline->tests[i].runs || selection_has(faced, i))
            continue;
        if (!solos_try(controls_solos(court->controls), court->ladder, i, hearing->mutant, error))
            return FALSE;
        if (may_read(hearing, i))
            selection_add(readers, i);
    }
    if (readers->len > 0 && first_test != NO_TEST)
        selection_add(readers, (guint32)first_test);
    return readers->len == 0 || hear_in_full(hearing, readers, error);
}

static gboolean hear_covering_tests(Trial *self, GError **error) {
    g_autoptr(Selection) full = tests_that_could_notice(self);
    if (!hear_guesses(self, baseline_cost_us(self->hearing.court->baseline, full), full->len, error))
        return FALSE;
    if (self->hearing.heard >= HEARD_KILL)
        return TRUE;
    // New rows may appear if discovery reaches the mutant.
    if (self->coverage.carries_state && self->coverage.tests->len == 0)
        return hearing_hold(&self->hearing, NULL, LADDER_TOP, error);
    const Court *court = self->hearing.court;
    if (self->coverage.carries_state &&
        !solos_try_quick_tests(controls_solos(court->controls), court->ladder, self->hearing.mutant, error))
        return FALSE;
    // More may be known by now: which tests read it, and which are dependent.
    g_array_unref(full);
    full = tests_that_could_notice(self);
    g_autoptr(Selection) faced = g_array_copy(full);
    return hear_in_full(&self->hearing, full, error) &&
           (self->hearing.heard != HEARD_PASS || !self->coverage.carries_state ||
            hear_slow_readers(&self->hearing, faced, self->coverage.first_test, error));
}

static Verdict verdict_of_kill(const Outcome *outcome) {
    static const char *const reasons[] = {
        [REPLY_CRASHED] = "The test process ended.",
        [REPLY_RAN_AWAY] = "It ran for far more steps than without the mutant.",
        [REPLY_TOO_SLOW] = "It ran for far longer than without the mutant.",
        [REPLY_TOO_BIG] = "It took far more memory or processes than without the mutant.",
    };
    return (Verdict){
        .status = outcome->ending > REPLY_CRASHED ? STATUS_TIMEOUT : STATUS_KILLED,
        .killer = outcome->test,
        .reason = outcome->message ? outcome_reason(outcome->message) : g_strdup(reasons[outcome->ending]),
    };
}

static const char *name_of(const Hearing *self, gint test) {
    return test == NO_TEST ? "A fixture" : roster_at(self->court->baseline->roster, test)->name;
}

static Verdict undecided(char *reason) {
    return (Verdict){STATUS_RUNTIME_ERROR, NO_TEST, .reason = reason};
}

static Verdict verdict_of(const Hearing *self) {
    const Outcome *outcome = &self->last.outcome;
    switch (self->heard) {
    case HEARD_KILL:
        return verdict_of_kill(outcome);
    case HEARD_CROWD:
        return (Verdict){STATUS_PENDING, .killer = outcome->test};
    case HEARD_REFUSAL:
        return undecided(g_strdup_printf("It was kept from writing to %s.", self->last.refused_path));
    case HEARD_DOUBT:
        return undecided(g_strdup_printf("%s also fails without the mutant.", name_of(self, outcome->test)));
    default:
        if (self->waverer != NO_TEST)
            return undecided(g_strdup_printf("With it, %s fails only sometimes.", name_of(self, self->waverer)));
        return (Verdict){self->heard == HEARD_PASS ? STATUS_SURVIVED : STATUS_NO_COVERAGE, NO_TEST,
                         .faced_all = outcome->started->len >= self->court->baseline->running_count};
    }
}

gboolean trial_run(const Court *court, const Mutant *mutant, Verdict *verdict, GError **error) {
    Trial self = {{court, mutant, HEARD_UNREACHED, .waverer = NO_TEST},
                  .coverage = coverage_of(court->baseline, mutant)};
    Hearing *hearing = &self.hearing;
    hearing->companion = self.coverage.carries_state ? self.coverage.first_test : NO_TEST;
    gboolean is_heard = !court->uses_coverage || hear_covering_tests(&self, error);
    if (is_heard && (hearing->heard == HEARD_UNREACHED || hearing->heard == HEARD_DOUBT))
        is_heard = hearing_hold(hearing, NULL, LADDER_TOP, error);
    if (is_heard && hearing->heard == HEARD_DOUBT && hearing->last.rung != LADDER_NEW_PROCESS)
        is_heard = hearing_hold(hearing, NULL, LADDER_NEW_PROCESS, error);
    if (hearing->heard == HEARD_DOUBT && !court->is_alone)
        hearing->heard = HEARD_CROWD;
    if (is_heard && hearing->heard == HEARD_KILL && court->killers)
        is_heard = killers_find(court->killers, hearing, error);
    if (is_heard) {
        *verdict = verdict_of(hearing);
        verdict->faced_quick = self.faces_quick;
    }
    if (is_heard && self.guesses >= EARLY_GUESSES)
        ranking_note_late_verdict(court->ranking, hearing->heard == HEARD_KILL);
    if (is_heard && hearing->heard == HEARD_KILL && verdict->killer != NO_TEST)
        ranking_note_kill(court->ranking, mutant->unit, (guint32)verdict->killer,
                          hearing->last.outcome.ending == REPLY_LINE ? hearing->last.outcome.test_us : 0);
    attempt_clear(&hearing->last);
    coverage_clear(&self.coverage);
    return is_heard;
}
