#include "run/hearing.h"

enum {
    // A test that fails so often in a row without a mutant is not flaky: it depends on the tests before it.
    CONTROLS_OF_TRUSTED = 3,
    CONTROLS_OF_SUSPECT = 10,
    // Strict turns would fit a test that fails every other time.
    REPEATS_PER_CONTROL = 3,
    MOST_ROUNDS = 40,
};

static gboolean attempt(Hearing *self, const Request *request, GError **error) {
    attempt_clear(&self->last);
    return attempt_run(&self->last, self->court->ladder, request, error);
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

gboolean hearing_hold(Hearing *self, const Selection *selection, guint highest_rung, GError **error) {
    Reputation *reputation = self->court->reputation;
    const Request request = {&self->mutant, 1, selection, highest_rung, NULL};
    if (!attempt(self, &request, error))
        return FALSE;
    for (guint repeats = 0, round = 0; !is_plain(self); round++) {
        const Outcome *failure = &self->last.outcome;
        gboolean counts =
            self->last.was_reached && repeats > 0 && repeats >= reputation_repeats_for(reputation, failure);
        gboolean passes = TRUE;
        if (!counts && repeats % REPEATS_PER_CONTROL == 0 && !check_control(self, selection, &passes, error))
            return FALSE;
        // With the control passed, nothing but chance explains a failure that came before the mutant did.
        if (passes && !self->last.was_reached && !outcome_may_be_accident(failure))
            reputation_note_lapse(reputation, failure->test, self->court->is_alone ? TRUST_FLAKY : TRUST_IF_ALONE);
        counts |= passes && self->last.was_reached && reputation_repeats_for(reputation, failure) == 0;
        if (counts || !passes || round == MOST_ROUNDS) {
            self->heard = counts ? HEARD_KILL : HEARD_DOUBT;
            if (counts)
                reputation_note_kill(reputation, failure->test);
            break;
        }

        g_auto(Attempt) earlier = self->last;
        self->last = (Attempt){0};
        if (!attempt(self, &request, error))
            return FALSE;
        gboolean recurs = failure->ending != REPLY_DONE && failure->test == earlier.outcome.test;
        repeats = recurs ? repeats + 1 : 0;
        if (failure->ending == REPLY_DONE && !explain_wavering(self, &earlier, selection, error))
            return FALSE;
    }
    return TRUE;
}
