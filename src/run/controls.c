#include "run/controls.h"

struct Controls {
    const Baseline *baseline;
    GMutex lock;
    GHashTable *results; // by rung and tests
    Solos *solos;
    guint last_dependent;
    Selection *touchy;
};

Controls *controls_new(const Baseline *baseline) {
    Controls *self = g_new0(Controls, 1);
    self->baseline = baseline;
    self->results = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->solos = solos_new(baseline);
    self->touchy = selection_new();
    g_mutex_init(&self->lock);
    for (const Test *test = baseline->tests; test < baseline->tests + baseline->test_count; test++)
        if (test->runs && test->is_dependent)
            self->last_dependent = MAX(self->last_dependent, test->position);
    return self;
}

void controls_free(Controls *self) {
    g_hash_table_unref(self->results);
    solos_free(self->solos);
    g_array_unref(self->touchy);
    g_mutex_clear(&self->lock);
    g_free(self);
}

// With no test to blame, the fault may lie in the fixture of one that never started.
static const Selection *tests_of(const Attempt *failed, const Selection *selection) {
    return failed->outcome.test == NO_TEST ? selection : failed->outcome.started;
}

static char *key_of(const Attempt *failed, const Selection *selection) {
    const Selection *tests = tests_of(failed, selection);
    g_autofree char *sum = g_compute_checksum_for_data(G_CHECKSUM_MD5, tests ? (const guchar *)tests->data : NULL,
                                                       tests ? tests->len * sizeof(guint32) : 0);
    return g_strdup_printf("%u %s", failed->rung, sum);
}

gboolean controls_run(Ladder *ladder, const Attempt *failed, const Selection *selection, gboolean *passes,
                      gint *culprit, GError **error) {
    g_auto(Attempt) control = {0};
    if (!attempt_run(&control, ladder,
                     &(Request){.selection = tests_of(failed, selection), .highest_rung = failed->rung}, error))
        return FALSE;
    *passes = control.outcome.ending == REPLY_DONE && control.rung == failed->rung;
    *culprit = control.outcome.test;
    return TRUE;
}

gboolean controls_recall(Controls *self, const Attempt *failed, const Selection *selection, gboolean *passes) {
    g_autofree char *key = key_of(failed, selection);
    gpointer known = NULL;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    gboolean is_known = g_hash_table_lookup_extended(self->results, key, NULL, &known);
    *passes = known != NULL;
    return is_known;
}

void controls_record(Controls *self, const Attempt *failed, const Selection *selection, gboolean passes) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    g_hash_table_insert(self->results, key_of(failed, selection), GINT_TO_POINTER(passes));
}

gboolean controls_blame(Controls *self, Ladder *ladder, guint32 test, GError **error) {
    gboolean passes = FALSE;
    if (!solos_passes(self->solos, ladder, test, &passes, error))
        return FALSE;
    g_debug("%s is %s", roster_at(self->baseline->roster, test)->name, passes ? "touchy" : "dependent");
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    if (passes)
        selection_add(self->touchy, test);
    else
        self->last_dependent = MAX(self->last_dependent, self->baseline->tests[test].position);
    return TRUE;
}

Selection *controls_take_touchy(Controls *self, Selection *tests) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    Selection *taken = selection_new();
    for (guint i = 0; i < self->touchy->len; i++) {
        guint32 test = selection_at(self->touchy, i);
        if (self->baseline->tests[test].position > self->last_dependent && selection_remove(tests, test))
            selection_add(taken, test);
    }
    return taken;
}

Solos *controls_solos(const Controls *self) {
    return self->solos;
}

guint controls_last_dependent(Controls *self) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    return self->last_dependent;
}
