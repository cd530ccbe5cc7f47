// A worker is a thread that blocks on its own processes. They die with it, and so with allele.
#include "run/pool.h"

#include "run/own_build.h"

typedef struct {
    Mutant *mutant;
    guint last_dependent; // as known when its trial began
} Survivor;

typedef struct {
    const PoolOptions *options;
    Controls *controls;
    Ranking *ranking;
    const GPtrArray *mutants;
    GMutex lock;
    guint taken;
    GArray *survivors;
    GError *error;
} Pool;

// When all have been tried, the survivors follow that have yet to face a test which has since proved dependent.
static Mutant *take_mutant(Pool *self) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    if (self->error)
        return NULL;
    if (self->taken < self->mutants->len)
        return self->mutants->pdata[self->taken++];
    guint last_dependent = controls_last_dependent(self->controls);
    for (guint i = self->survivors->len; i-- > 0;) {
        Survivor survivor = g_array_index(self->survivors, Survivor, i);
        if (survivor.last_dependent < last_dependent && self->options->uses_coverage) {
            g_array_remove_index_fast(self->survivors, i);
            return survivor.mutant;
        }
    }
    return NULL;
}

// A worker whose mutants all have builds of their own never needs snapshots.
static gboolean judge(const PoolOptions *options, Court *court, const Mutant *mutant, Verdict *verdict,
                      GError **error) {
    if (mutant_needs_build(mutant) && !own_build_try(options->rebuilder, options->rig, court, mutant, verdict, error))
        return FALSE;
    if (verdict->status != STATUS_PENDING)
        return TRUE;
    if (!court->ladder)
        court->ladder = ladder_new(options->rig, options->baseline, options->clones, error);
    return court->ladder && trial_run(court, mutant, verdict, error);
}

static gboolean try_mutant(Pool *self, Court *court, Mutant *mutant, GError **error) {
    Survivor survivor = {mutant, controls_last_dependent(self->controls)};
    Verdict verdict = {0};
    if (!judge(self->options, court, mutant, &verdict, error))
        return FALSE;
    g_autofree char *reason = verdict.reason;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    if (verdict.status == STATUS_SURVIVED)
        g_array_append_val(self->survivors, survivor);
    if (court->ladder && ladder_refusal(court->ladder))
        self->options->take_refusal(self->options->data, ladder_refusal(court->ladder));
    return self->options->take_verdict(self->options->data, mutant, &verdict, error);
}

static gpointer work(gpointer data) {
    Pool *self = data;
    const PoolOptions *options = self->options;
    g_autoptr(GError) error = NULL;
    Court court = {options->baseline, self->controls, self->ranking, NULL, options->uses_coverage};
    for (Mutant *mutant; !error && (mutant = take_mutant(self));)
        try_mutant(self, &court, mutant, &error);
    g_clear_pointer(&court.ladder, ladder_free);

    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    if (!self->error)
        self->error = g_steal_pointer(&error);
    return NULL;
}

gboolean pool_try(const PoolOptions *options, const GPtrArray *mutants, GError **error) {
    g_autoptr(Controls) controls = controls_new(options->baseline);
    g_autoptr(Ranking) ranking = ranking_new(options->baseline);
    g_autoptr(GArray) survivors = g_array_new(FALSE, FALSE, sizeof(Survivor));
    Pool self = {options, controls, ranking, mutants, .survivors = survivors};
    g_mutex_init(&self.lock);
    g_autoptr(GPtrArray) workers = g_ptr_array_new();
    while (workers->len < MIN(options->concurrency, mutants->len))
        g_ptr_array_add(workers, g_thread_new("worker", work, &self));
    for (guint i = 0; i < workers->len; i++)
        g_thread_join(workers->pdata[i]);
    g_mutex_clear(&self.lock);
    if (self.error)
        g_propagate_error(error, self.error);
    return !self.error;
}
