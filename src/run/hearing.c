#include "run/hearing.h"

enum {
    // A test that fails so often in a row without a mutant is not flaky: it depends on the tests before it.
    CONTROLS_OF_TRUSTED = 3,
    CONTROLS_OF_SUSPECT = 10,
    // Strict turns would fit a test that fails every other time.
    REPEATS_PER_CONTROL = 3,
    MOST_ROUNDS = 40,
    // Another try is cheaper than making all other workers wait.
    TRIES_IF_HURRIED = 3,
    QUICK_ATTEMPT_US = 200 * 1000,
};

static gboolean attempt(Hearing *self, const Request *request, GError **error) {
    const Outcome *outcome = &self->last.outcome;
    for (guint tries = 1;; tries++) {
        attempt_clear(&self->last);
        if (!attempt_run(&self->last, self->court->ladder, request, error))
            return FALSE;
        if (!outcome->was_hurried || outcome->started->len > 2 || outcome->took_us > QUICK_ATTEMPT_US ||
            self->court->is_alone || tries == TRIES_IF_HURRIED)
            return TRUE;
    }
}

// Repeats the control until it gives `wanted`. A test that has failed among passes is flaky.
static gboolean seek_control(const Hearing *self, const Attempt *failed, const Selection *selection, gboolean wanted,
                             guint tries, gboolean *is_found, GError **error) {
    const Court *court = self->court;
    Ladder *ladder = court->unmutated ? court->unmutated : court->ladder;
    gint last_culprit = NO_TEST;
    guint failures = 0;
    *is_found = FALSE;
    for (guint i = 0; i < tries && !*is_found; i++) {
        gboolean passes = FALSE;
        gint culprit = NO_TEST;
        if (!controls_run(ladder, failed, selection, &passes, &culprit, error))
            return FALSE;
        *is_found = passes == wanted;
        failures += !passes;
        last_culprit = passes ? last_culprit : culprit;
    }
    if (*is_found && failures)
        reputation_note_lapse(court->reputation, last_culprit, court->is_alone ? TRUST_FLAKY : TRUST_IF_ALONE);
    if (!wanted || !(*is_found || court->is_alone || reputation_of(court->reputation, last_culprit) < TRUST_IF_ALONE))
        return TRUE;
    controls_record(court->controls, failed, selection, *is_found);
    return *is_found || last_culprit == NO_TEST ||
           controls_blame(court->controls, ladder, (guint32)last_culprit, error);
}

// The same tests have failed and then not, both times with the mutant on.
static gboolean explain_wavering(Hearing *self, const Attempt *failed, const Selection *selection, GError **error) {
    if (outcome_may_be_accident(&failed->outcome))
        return TRUE;
    gboolean is_flaky = reputation_of(self->court->reputation, failed->outcome.test) == TRUST_FLAKY;
    if (!is_flaky && !seek_control(self, failed, selection, FALSE, CONTROLS_OF_SUSPECT, &is_flaky, error))
        return FALSE;
    if (!is_flaky)
        self->waverer = failed->outcome.test;
    return TRUE;
}

// FALSE if the last attempt is a failure that may be a kill.
static gboolean is_plain(Hearing *self) {
    const Court *court = self->court;
    const Attempt *last = &self->last;
    if (last->refused_path)
        self->heard = HEARD_REFUSAL;
    else if (last->outcome.ending == REPLY_DONE)
        self->heard = last->was_reached ? HEARD_PASS : HEARD_UNREACHED;
    else if (!court->is_alone && reputation_of_failure(court->reputation, &last->outcome) >= TRUST_IF_ALONE)
        self->heard = HEARD_CROWD;
    else
        return FALSE;
    return TRUE;
}

// Sets `*passes` by the record for a trusted test, and by a new control for any other.
static gboolean check_control(const Hearing *self, const Selection *selection, gboolean *passes, GError **error) {
    const Court *court = self->court;
    gboolean is_trusted = self->last.was_reached && reputation_repeats_for(court->reputation, &self->last.outcome) == 0;
    if (controls_recall(court->controls, &self->last, selection, passes) && (is_trusted || !*passes))
        return TRUE;
    return seek_control(self, &self->last, selection, TRUE, is_trusted ? CONTROLS_OF_TRUSTED : CONTROLS_OF_SUSPECT,
                        passes, error);
}

// Weighs the last attempt, whose failure has already been seen `repeats` times before.
static gboolean weigh(Hearing *self, const Request *request, guint repeats, GError **error) {
    Reputation *reputation = self->court->reputation;
    for (guint round = 0; !is_plain(self); round++) {
        const Outcome *failure = &self->last.outcome;
        gboolean is_enough = self->last.was_reached && repeats >= reputation_repeats_for(reputation, failure);
        gboolean needs_control = round == 0 || repeats == 0 || (!is_enough && repeats % REPEATS_PER_CONTROL == 0);
        gboolean passes = TRUE;
        if (needs_control && !check_control(self, request->selection, &passes, error))
            return FALSE;
        // With the control passed, nothing but chance explains a failure that came before the mutant did.
        if (passes && !self->last.was_reached && !outcome_may_be_accident(failure))
            reputation_note_lapse(reputation, failure->test, self->court->is_alone ? TRUST_FLAKY : TRUST_IF_ALONE);
        gboolean counts = passes && self->last.was_reached && repeats >= reputation_repeats_for(reputation, failure);
        if (counts || !passes || round == MOST_ROUNDS) {
            self->heard = counts ? HEARD_KILL : HEARD_DOUBT;
            if (counts)
                reputation_note_kill(reputation, failure->test);
            break;
        }

        g_auto(Attempt) earlier = self->last;
        self->last = (Attempt){0};
        if (!attempt(self, request, error))
            return FALSE;
        gboolean recurs = failure->ending != REPLY_DONE && failure->test == earlier.outcome.test;
        repeats = recurs ? repeats + 1 : 0;
        if (failure->ending == REPLY_DONE && !explain_wavering(self, &earlier, request->selection, error))
            return FALSE;
    }
    return TRUE;
}

// Controls and repeats of one test are cheaper than those of all that ran before it, and its control is shared.
static gboolean is_worth_narrowing(const Hearing *self, const Selection *selection, const Selection *culprit) {
    const Court *court = self->court;
    const Outcome *failure = &self->last.outcome;
    gboolean passes = FALSE;
    if (failure->started->len <= culprit->len || !self->last.was_reached || self->last.refused_path ||
        court->baseline->tests[failure->test].position <= controls_last_dependent(court->controls))
        return FALSE;
    if (reputation_repeats_for(court->reputation, failure) > 0)
        return TRUE;
    return !controls_recall(court->controls, &self->last, selection, &passes) &&
           baseline_cost_us(court->baseline, failure->started) > 2 * baseline_cost_us(court->baseline, culprit);
}

// If the test that failed does so without the others too, that is weighed in place of the last attempt.
static gboolean narrow(Hearing *self, const Request *wide, gboolean *is_settled, GError **error) {
    const Outcome *failure = &self->last.outcome;
    if (failure->ending != REPLY_LINE || failure->test == NO_TEST || !wide->selection)
        return TRUE;
    g_autoptr(Selection) culprit = selection_new();
    selection_add(culprit, (guint32)failure->test);
    if (self->companion != NO_TEST)
        selection_add(culprit, (guint32)self->companion);
    if (!is_worth_narrowing(self, wide->selection, culprit))
        return TRUE;

    Request request = *wide;
    request.selection = culprit;
    Hearing alone = *self;
    alone.last = (Attempt){0};
    gboolean is_heard = attempt(&alone, &request, error);
    if (is_heard && alone.last.outcome.ending == REPLY_LINE && alone.last.outcome.test == failure->test) {
        is_heard = weigh(&alone, &request, failure->was_hurried ? 0 : 1, error);
        *is_settled = alone.heard == HEARD_KILL;
    }
    attempt_clear(*is_settled ? &self->last : &alone.last);
    if (*is_settled)
        *self = alone;
    return is_heard;
}

gboolean hearing_hold(Hearing *self, const Selection *selection, guint highest_rung, GError **error) {
    const Request request = {&self->mutant, 1, selection, highest_rung, NULL};
    gboolean is_settled = FALSE;
    return attempt(self, &request, error) && narrow(self, &request, &is_settled, error) &&
           (is_settled || weigh(self, &request, 0, error));
}
