// A worker is a thread that blocks on its own processes. They die with it, and so with allele.
#include "run/pool.h"

#include "base/interrupt.h"

enum {
    // While tests sleep or wait, more workers are hired than there are cores, within these bounds for each core.
    MOST_EXTRA_WORKERS = 3,
    EXTRA_WORKERS_BYTES = 400 * 1024 * 1024,
    COST_OF_HIRING_US = 2 * 1000 * 1000,
};

typedef struct {
    const PoolOptions *options;
    Docket *docket;
    GMutex lock;
    GCond changed;
    GPtrArray *threads;
    guint active;
    gboolean has_lone_task;
    gint64 hired_at, idle_us; // the latter since the former
    GError *error;
} Pool;

static gpointer work(gpointer data);

static void hire(Pool *self) {
    g_ptr_array_add(self->threads, g_thread_new("worker", work, self));
    self->hired_at = g_get_monotonic_time();
    self->idle_us = 0;
}

static guint most_workers(const PoolOptions *options) {
    guint64 cores = options->concurrency;
    guint64 fitting = cores * EXTRA_WORKERS_BYTES / MAX(options->model.court.baseline->peak_bytes, 1);
    return (guint)(cores == 1 ? 1 : cores + MIN(cores * MOST_EXTRA_WORKERS, fitting));
}

// A suite that sleeps for a second or more starts with a second worker for each core.
static guint first_workers(const PoolOptions *options, guint task_count) {
    gboolean sleeps = options->model.court.baseline->idle_us >= G_TIME_SPAN_SECOND;
    guint wanted = MIN((sleeps ? 2 : 1) * options->concurrency, most_workers(options));
    return CLAMP(task_count, 1, wanted);
}

static void hire_if_cores_idle(Pool *self, gint64 idle_us) {
    self->idle_us += idle_us;
    double busy = self->threads->len - (double)self->idle_us / (double)(g_get_monotonic_time() - self->hired_at + 1);
    if (!self->has_lone_task && self->threads->len < most_workers(self->options) && busy < self->options->concurrency &&
        self->idle_us > COST_OF_HIRING_US + self->options->model.court.baseline->setup_us &&
        docket_length(self->docket) > self->threads->len)
        hire(self);
}

// NULL when all is done. Call it with the lock held.
static Task *await_task(Pool *self) {
    for (; !self->error; g_cond_wait(&self->changed, &self->lock)) {
        const Task *next = docket_peek(self->docket, self->active == 0);
        if (!next && self->active == 0)
            break;
        if (next && !interrupt_check(&self->error))
            break;
        if (next && !self->has_lone_task && (!next->is_alone || self->active == 0)) {
            Task *task = docket_take(self->docket);
            self->has_lone_task = task->is_alone;
            task->is_alone |= self->options->concurrency == 1;
            self->active++;
            return task;
        }
    }
    return NULL;
}

// Takes the task. It is called with the lock held, and gives that up while tests run.
static gboolean carry_out(Pool *self, Worker *worker, Task *task, GError **error) {
    const PoolOptions *options = self->options;
    Verdict verdict = {0};
    gboolean passed = FALSE;
    g_mutex_unlock(&self->lock);
    gboolean is_done = task->kind == TASK_JOINT_HEARING
                           ? worker_hear_jointly(worker, task, docket_joint_tests(self->docket), &passed, error)
                           : worker_try(worker, task, &verdict, error);
    g_mutex_lock(&self->lock);
    g_autofree char *reason = verdict.reason;
    if (!is_done) {
        task_free(task);
        return FALSE;
    }

    Ladder *ladder = worker->court.ladder;
    if (ladder) {
        hire_if_cores_idle(self, ladder->idle_us);
        ladder->idle_us = 0;
    }
    if (ladder && ladder->refusal && !interrupt_is_pending())
        options->take_refusal(options->data, ladder->refusal);
    if (task->kind == TASK_JOINT_HEARING) {
        docket_close_joint_hearing(self->docket, task, passed);
        options->take_backlog(options->data, docket_length(self->docket));
    } else {
        Mutant *mutant = task->mutants->pdata[0];
        docket_close_trial(self->docket, task, &verdict);
        is_done = options->take_verdict(options->data, mutant, &verdict, worker->trace, error);
    }
    g_autoptr(GPtrArray) reopened = docket_reopen(self->docket);
    for (guint i = 0; is_done && i < reopened->len; i++)
        is_done = options->take_verdict(options->data, reopened->pdata[i],
                                        &(Verdict){STATUS_PENDING, .killer = NO_TEST}, NULL, error);
    return is_done;
}

static gpointer work(gpointer data) {
    Pool *self = data;
    g_auto(Worker) worker = self->options->model;
    g_mutex_lock(&self->lock);
    for (Task *task; (task = await_task(self));) {
        g_autoptr(GError) error = NULL;
        if (!carry_out(self, &worker, task, &error) && !self->error)
            self->error = g_steal_pointer(&error);
        self->active--;
        self->has_lone_task = FALSE;
        g_cond_broadcast(&self->changed);
    }
    g_cond_broadcast(&self->changed);
    g_mutex_unlock(&self->lock);
    return NULL;
}

gboolean pool_run(const PoolOptions *options, Docket *docket, GError **error) {
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    Pool self = {options, docket, .threads = threads};
    g_mutex_init(&self.lock);
    g_cond_init(&self.changed);
    g_mutex_lock(&self.lock);
    for (guint count = first_workers(options, docket_length(docket)); count > 0; count--)
        hire(&self);
    for (guint i = 0; i < threads->len; i++) {
        GThread *thread = threads->pdata[i];
        g_mutex_unlock(&self.lock);
        g_thread_join(thread);
        g_mutex_lock(&self.lock);
    }
    g_mutex_unlock(&self.lock);
    g_cond_clear(&self.changed);
    g_mutex_clear(&self.lock);
    if (self.error)
        g_propagate_error(error, self.error);
    return !self.error;
}
