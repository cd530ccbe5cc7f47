// A host stops at the first failure, so each killer costs a process. Killers come in rows: after one, the next test
// is heard alone, and each batch that passes is followed by a larger one.
#include "run/killers.h"

#include "run/coverage.h"

enum { BATCH_GROWTH = 4 };

struct Killers {
    GMutex lock;
    GHashTable *found; // Selections, by suite and mutant
};

Killers *killers_new(void) {
    Killers *self = g_new(Killers, 1);
    self->found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    g_mutex_init(&self->lock);
    return self;
}

void killers_free(Killers *self) {
    g_hash_table_unref(self->found);
    g_mutex_clear(&self->lock);
    g_free(self);
}

static char *key_of(const Baseline *baseline, const Mutant *mutant) {
    return g_strdup_printf("%p %u", (const void *)baseline, mutant->number);
}

static Selection *tests_to_hear(const Hearing *hearing) {
    const Baseline *baseline = hearing->court->baseline;
    g_auto(Coverage) coverage = coverage_of(baseline, hearing->mutant);
    gboolean faces_all = coverage.carries_state || !hearing->court->uses_coverage;
    Selection *tests = selection_new();
    for (guint32 i = 0; i < baseline->test_count; i++)
        if (baseline->tests[i].runs && (faces_all || selection_has(coverage.tests, i)))
            selection_add(tests, i);
    return tests;
}

// A test that fails without its predecessors is heard after those of them that pass with the mutant on.
static gboolean hear_after_predecessors(Hearing *hearing, guint32 test, const Selection *killers, GError **error) {
    const Baseline *baseline = hearing->court->baseline;
    g_autoptr(Selection) tests = selection_new();
    for (guint32 i = 0; i < baseline->test_count; i++)
        if (baseline->tests[i].runs && baseline->tests[i].position <= baseline->tests[test].position &&
            !selection_has(killers, i))
            selection_add(tests, i);
    return tests->len == 1 || hearing_hold(hearing, tests, LADDER_TOP, error);
}

// Only a test that is heard alone is settled by a failure that names no test, or that is no kill.
static gboolean hear_all(Hearing *hearing, Selection *left, Selection *killers, GError **error) {
    for (guint size = 1; left->len > 0 && hearing->heard != HEARD_CROWD;) {
        guint32 first = selection_at(left, 0);
        g_autoptr(Selection) batch = g_array_append_vals(selection_new(), left->data, MIN(size, left->len));
        gboolean is_single = batch->len == 1;
        if (!hearing_hold(hearing, batch, LADDER_TOP, error) ||
            (is_single && hearing->heard == HEARD_DOUBT && !hear_after_predecessors(hearing, first, killers, error)))
            return FALSE;
        gint culprit = hearing->last.outcome.test;
        if (hearing->heard == HEARD_KILL && (culprit != NO_TEST || is_single)) {
            selection_add(killers, culprit == NO_TEST ? first : (guint32)culprit);
            selection_remove(left, culprit == NO_TEST ? first : (guint32)culprit);
        }
        gboolean passes = hearing->heard <= HEARD_PASS;
        for (guint i = 0; (passes || is_single) && i < batch->len; i++)
            selection_remove(left, selection_at(batch, i));
        size = passes ? MIN(size * BATCH_GROWTH, left->len) : 1;
    }
    return TRUE;
}

gboolean killers_find(Killers *self, Hearing *first, GError **error) {
    g_autoptr(Selection) left = tests_to_hear(first);
    g_autoptr(Selection) killers = selection_new();
    if (first->last.outcome.test != NO_TEST) {
        selection_add(killers, (guint32)first->last.outcome.test);
        selection_remove(left, (guint32)first->last.outcome.test);
    }
    Hearing hearing = *first;
    hearing.last = (Attempt){0};
    gboolean is_heard = hear_all(&hearing, left, killers, error);
    attempt_clear(&hearing.last);
    if (hearing.heard == HEARD_CROWD)
        first->heard = HEARD_CROWD;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    g_hash_table_insert(self->found, key_of(first->court->baseline, first->mutant), g_steal_pointer(&killers));
    return is_heard;
}

void killers_append(Killers *self, const Baseline *baseline, const Mutant *mutant, guint offset, GArray *tests) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    g_autofree char *key = key_of(baseline, mutant);
    const Selection *found = g_hash_table_lookup(self->found, key);
    for (guint i = 0; found && i < found->len; i++)
        g_array_append_vals(tests, &(guint32){offset + selection_at(found, i)}, 1);
}
