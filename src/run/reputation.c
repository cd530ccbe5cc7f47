#include "run/reputation.h"

#include "run/suspects.h"

enum {
    // A suspect's first kill is also its chance to show itself flaky, if that is cheap.
    FIRST_KILL_REPEATS = 3,
    CHEAP_TEST_US = 100 * 1000,
    // A test that fails half of the time does this by chance once in a thousand times.
    FLAKY_REPEATS = 9,
};

typedef struct {
    _Atomic Trust trust;
    _Atomic guint demoted_at; // by the count of demotions
    _Atomic gboolean has_killed, has_lapsed;
} Standing;

struct Reputation {
    Standing *standings; // from NO_TEST on
    _Atomic guint demotions;
};

static Standing *standing_of(const Reputation *self, gint test) {
    return &self->standings[test - NO_TEST];
}

Reputation *reputation_new(const Baseline *baseline) {
    Reputation *self = g_new(Reputation, 1);
    *self = (Reputation){g_new0(Standing, baseline->test_count + 1), 0};
    for (gint test = 0; test < (gint)baseline->test_count; test++) {
        standing_of(self, test)->trust = baseline->tests[test].trust;
        standing_of(self, test)->has_lapsed = baseline->tests[test].has_lapsed;
    }
    return self;
}

void reputation_free(Reputation *self) {
    g_free(self->standings);
    g_free(self);
}

Trust reputation_of(const Reputation *self, gint test) {
    return standing_of(self, test)->trust;
}

Trust reputation_of_failure(const Reputation *self, const Outcome *failure) {
    Trust trust = failure->was_hurried ? TRUST_IF_ALONE : suspects_judge_message(failure->message);
    trust = MAX(trust, reputation_of(self, failure->test));
    // Counted steps do not depend on anything else that the machine does. The clock does.
    if (failure->ending == REPLY_RAN_AWAY)
        return MIN(trust, TRUST_IF_REPEATED);
    return outcome_may_be_accident(failure) ? MAX(trust, TRUST_IF_REPEATED) : trust;
}

guint reputation_repeats_for(const Reputation *self, const Outcome *failure) {
    Trust trust = reputation_of_failure(self, failure);
    if (trust == TRUST_FULL || trust == TRUST_FLAKY)
        return trust == TRUST_FLAKY ? FLAKY_REPEATS : 0;
    gboolean is_cheap = failure->ending == REPLY_LINE && failure->took_us < CHEAP_TEST_US;
    return is_cheap && !standing_of(self, failure->test)->has_killed ? FIRST_KILL_REPEATS : 1;
}

void reputation_note_kill(Reputation *self, gint test) {
    standing_of(self, test)->has_killed = TRUE;
}

void reputation_note_lapse(Reputation *self, gint test, Trust trust) {
    Standing *standing = standing_of(self, test);
    standing->has_lapsed = TRUE;
    if (standing->trust < trust) {
        standing->trust = trust;
        // Whoever sees the new count must also see this.
        standing->demoted_at = G_MAXUINT;
        standing->demoted_at = ++self->demotions;
    }
}

guint reputation_demotions(const Reputation *self) {
    return self->demotions;
}

gboolean reputation_was_demoted_since(const Reputation *self, gint test, guint demotions) {
    return standing_of(self, test)->demoted_at > demotions;
}

gboolean reputation_has_lapsed(const Reputation *self, gint test) {
    return standing_of(self, test)->has_lapsed;
}
