#include "run/controls.h"

struct Controls {
    const Baseline *baseline;
    GMutex lock;
    GHashTable *results; // by rung and tests
    GHashTable *alone;   // by test: the set of sites that it reaches, or NULL if it may reach any
    guint last_dependent;
    Selection *touchy;
    Selection *claimed; // the tests that some worker has begun to run alone
};

static void free_sites(gpointer sites) {
    if (sites)
        g_hash_table_unref(sites);
}

Controls *controls_new(const Baseline *baseline) {
    Controls *self = g_new0(Controls, 1);
    self->baseline = baseline;
    self->results = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->alone = g_hash_table_new_full(NULL, NULL, NULL, free_sites);
    self->touchy = selection_new();
    self->claimed = selection_new();
    g_mutex_init(&self->lock);
    for (const Test *test = baseline->tests; test < baseline->tests + baseline->test_count; test++)
        if (test->runs && test->is_dependent)
            self->last_dependent = MAX(self->last_dependent, test->position);
    return self;
}

void controls_free(Controls *self) {
    g_hash_table_unref(self->results);
    g_hash_table_unref(self->alone);
    g_array_unref(self->touchy);
    g_array_unref(self->claimed);
    g_mutex_clear(&self->lock);
    g_free(self);
}

static gboolean look_up(Controls *self, GHashTable *table, gconstpointer key, gpointer *value) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    return g_hash_table_lookup_extended(table, key, NULL, value);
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
    gboolean is_known = look_up(self, self->results, key, &known);
    *passes = known != NULL;
    return is_known;
}

void controls_record(Controls *self, const Attempt *failed, const Selection *selection, gboolean passes) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    g_hash_table_insert(self->results, key_of(failed, selection), GINT_TO_POINTER(passes));
}

static gboolean run_alone(Controls *self, Ladder *ladder, guint32 test, GError **error) {
    g_autoptr(Selection) selection = selection_new();
    g_autoptr(GArray) hits = g_array_new(FALSE, FALSE, sizeof(Hit));
    g_auto(Attempt) control = {0};
    selection_add(selection, test);
    if (!attempt_run(&control, ladder, &(Request){.selection = selection, .highest_rung = LADDER_STARTED, .hits = hits},
                     error))
        return FALSE;
    GHashTable *sites = control.outcome.ending == REPLY_DONE ? g_hash_table_new(NULL, NULL) : NULL;
    for (guint i = 0; sites && i < hits->len; i++)
        g_hash_table_add(sites, GUINT_TO_POINTER(g_array_index(hits, Hit, i).site));

    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    if (g_hash_table_contains(self->alone, GUINT_TO_POINTER(test)))
        free_sites(sites);
    else
        g_hash_table_insert(self->alone, GUINT_TO_POINTER(test), sites);
    return TRUE;
}

static gboolean find_sites_alone(Controls *self, Ladder *ladder, guint32 test, gpointer *sites, GError **error) {
    while (!look_up(self, self->alone, GUINT_TO_POINTER(test), sites))
        if (!run_alone(self, ladder, test, error))
            return FALSE;
    return TRUE;
}

gboolean controls_blame(Controls *self, Ladder *ladder, guint32 test, GError **error) {
    gpointer sites = NULL;
    if (!find_sites_alone(self, ladder, test, &sites, error))
        return FALSE;
    g_debug("%s is %s", roster_at(self->baseline->roster, test)->name, sites ? "touchy" : "dependent");
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    if (sites)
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

// FALSE while another worker is running the test alone.
static gboolean claim(Controls *self, guint32 test) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    gboolean is_free =
        !selection_has(self->claimed, test) || g_hash_table_contains(self->alone, GUINT_TO_POINTER(test));
    selection_add(self->claimed, test);
    return is_free;
}

gboolean controls_reach_alone(Controls *self, Ladder *ladder, guint32 test, const Mutant *mutant, gboolean *reaches,
                              GError **error) {
    gpointer sites = NULL;
    // To face the test takes no longer than to ask twice whether that is needed.
    if (claim(self, test) && !find_sites_alone(self, ladder, test, &sites, error))
        return FALSE;
    // What a module initializer reached was over before the test began.
    *reaches = !sites || ladder_rung_for(ladder, &(Request){&mutant, 1, .highest_rung = LADDER_TOP}) <
                             ladder_rung_for(ladder, &(Request){.highest_rung = LADDER_STARTED});
    for (guint i = 0; sites && i < mutant->sites->len; i++)
        *reaches |= g_hash_table_contains(sites, GUINT_TO_POINTER(g_array_index(mutant->sites, guint, i)));
    return TRUE;
}

guint controls_last_dependent(Controls *self) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    return self->last_dependent;
}
