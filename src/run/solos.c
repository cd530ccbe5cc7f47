#include "run/solos.h"

// A few survivors that carry state are usual. More than this hint at a table, and so at many more to come.
enum { FEW_HEARINGS = 32 };

typedef struct {
    gboolean is_claimed, is_known;
    Selection *sites; // those that it reaches and that carry state; NULL if it fails
} Solo;

struct Solos {
    const Baseline *baseline;
    GMutex lock;
    Solo *by_test;
    gint hearings;
};

Solos *solos_new(const Baseline *baseline) {
    Solos *self = g_new(Solos, 1);
    *self = (Solos){baseline, .by_test = g_new0(Solo, baseline->test_count)};
    g_mutex_init(&self->lock);
    return self;
}

void solos_free(Solos *self) {
    for (guint i = 0; i < self->baseline->test_count; i++)
        g_clear_pointer(&self->by_test[i].sites, g_array_unref);
    g_free(self->by_test);
    g_mutex_clear(&self->lock);
    g_free(self);
}

static Solo look_up(Solos *self, guint32 test) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    return self->by_test[test];
}

static gboolean run_alone(Solos *self, Ladder *ladder, guint32 test, GError **error) {
    g_autoptr(Selection) selection = selection_new();
    g_autoptr(GArray) hits = g_array_new(FALSE, FALSE, sizeof(Hit));
    g_auto(Attempt) control = {0};
    selection_add(selection, test);
    if (!attempt_run(&control, ladder,
                     &(Request){.selection = selection, .highest_rung = LADDER_DISCOVERED, .hits = hits}, error))
        return FALSE;
    g_autoptr(Selection) sites = control.outcome.ending == REPLY_DONE ? selection_new() : NULL;
    for (guint i = 0; sites && i < hits->len; i++)
        if (self->baseline->sites[g_array_index(hits, Hit, i).site].carries_state)
            selection_add(sites, g_array_index(hits, Hit, i).site);

    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    if (!self->by_test[test].is_known)
        self->by_test[test] = (Solo){TRUE, TRUE, g_steal_pointer(&sites)};
    return TRUE;
}

gboolean solos_passes(Solos *self, Ladder *ladder, guint32 test, gboolean *passes, GError **error) {
    if (!look_up(self, test).is_known && !run_alone(self, ladder, test, error))
        return FALSE;
    *passes = look_up(self, test).sites != NULL;
    return TRUE;
}

// What a module initializer or discovery has reached is over before any test begins, and no solo shows it.
static gboolean precedes_tests(const Ladder *ladder, const Mutant *mutant) {
    return ladder_rung_for(ladder, &(Request){&mutant, 1, .highest_rung = LADDER_DISCOVERED}) <
           MIN(ladder->top, LADDER_DISCOVERED);
}

gboolean solos_may_read(Solos *self, const Ladder *ladder, guint32 test, const Mutant *mutant) {
    const Selection *sites = look_up(self, test).sites;
    for (guint i = 0; sites && i < mutant->sites->len; i++)
        if (selection_has(sites, g_array_index(mutant->sites, guint, i)))
            return TRUE;
    return !sites || precedes_tests(ladder, mutant);
}

gboolean solos_try(Solos *self, Ladder *ladder, guint32 test, const Mutant *mutant, GError **error) {
    if (precedes_tests(ladder, mutant))
        return TRUE;
    g_mutex_lock(&self->lock);
    gboolean was_claimed = self->by_test[test].is_claimed;
    self->by_test[test].is_claimed = TRUE;
    g_mutex_unlock(&self->lock);
    return was_claimed || run_alone(self, ladder, test, error);
}

gboolean solos_try_quick_tests(Solos *self, Ladder *ladder, const Mutant *mutant, GError **error) {
    if (precedes_tests(ladder, mutant))
        return TRUE;
    gint64 solo_us = SLOW_TEST_US + (ladder->top < LADDER_DISCOVERED ? self->baseline->setup_us : 0);
    gint64 held = g_atomic_int_add(&self->hearings, 1);
    gint64 expected = held + held * held / FEW_HEARINGS;
    for (guint32 i = 0; i < self->baseline->test_count; i++) {
        const Test *test = &self->baseline->tests[i];
        gboolean is_due = test->cost_us < SLOW_TEST_US && expected * test->cost_us > solo_us;
        if (test->runs && is_due && !solos_try(self, ladder, i, mutant, error))
            return FALSE;
    }
    return TRUE;
}
