#include "run/docket.h"

#include "run/joint_hearing.h"

// How much has come to light about the tests.
typedef struct {
    guint last_dependent, demotions;
} Knowledge;

// What a mutant's verdict rests on.
typedef struct {
    Mutant *mutant;
    Status status;
    gint killer;
    Knowledge knowledge; // when its trial began
    gboolean faced_all, is_open;
    TaskKind kind; // of its latest trial
    gboolean faced_quick;
} Case;

struct Docket {
    const Court *court;
    GQueue tasks;
    GPtrArray *cases;
    GHashTable *by_mutant;
    Selection *joint_tests;
    Knowledge knowledge; // the least that a standing verdict may have been checked against
};

void task_free(Task *self) {
    g_ptr_array_unref(self->mutants);
    g_free(self);
}

static Task *add_task(Docket *self, TaskKind kind) {
    Task *task = g_new(Task, 1);
    *task = (Task){kind, g_ptr_array_new(), FALSE, NO_TEST};
    g_queue_push_tail(&self->tasks, task);
    return task;
}

static Task *add_trial(Docket *self, Case *item, TaskKind kind) {
    Task *task = add_task(self, kind);
    g_ptr_array_add(task->mutants, item->mutant);
    item->kind = kind;
    item->is_open = TRUE;
    return task;
}

static Knowledge knowledge_of(const Court *court) {
    return (Knowledge){controls_last_dependent(court->controls), reputation_demotions(court->reputation)};
}

void docket_add(Docket *self, Mutant *mutant, Status status, gint killer) {
    TaskKind kind = self->court->uses_coverage ? TASK_TRIAL : TASK_FULL_TRIAL;
    Case *item = g_new(Case, 1);
    *item = (Case){mutant, status, killer, self->knowledge, kind == TASK_FULL_TRIAL || mutant_needs_build(mutant),
                   FALSE,  kind,   FALSE};
    g_ptr_array_add(self->cases, item);
    g_hash_table_insert(self->by_mutant, mutant, item);
    if (status == STATUS_PENDING)
        add_trial(self, item, kind);
}

static gint compare_ranks(gconstpointer a, gconstpointer b, gpointer ranks) {
    const Mutant *first = ((const Task *)a)->mutants->pdata[0];
    const Mutant *second = ((const Task *)b)->mutants->pdata[0];
    return (gint)((const guint *)ranks)[first->index] - (gint)((const guint *)ranks)[second->index];
}

void docket_sort(Docket *self, const guint *ranks) {
    g_queue_sort(&self->tasks, compare_ranks, (gpointer)ranks);
}

Docket *docket_new(const Court *court) {
    Docket *self = g_new(Docket, 1);
    *self = (Docket){
        court,           G_QUEUE_INIT,       g_ptr_array_new_with_free_func(g_free), g_hash_table_new(NULL, NULL),
        selection_new(), knowledge_of(court)};
    return self;
}

void docket_free(Docket *self) {
    g_queue_clear_full(&self->tasks, (GDestroyNotify)task_free);
    g_hash_table_unref(self->by_mutant);
    g_ptr_array_unref(self->cases);
    g_array_unref(self->joint_tests);
    g_free(self);
}

GPtrArray *docket_reopen(Docket *self) {
    GPtrArray *reopened = g_ptr_array_new();
    Knowledge now = knowledge_of(self->court);
    gboolean has_news =
        now.last_dependent != self->knowledge.last_dependent || now.demotions != self->knowledge.demotions;
    self->knowledge = now;
    for (guint i = 0; has_news && i < self->cases->len; i++) {
        Case *item = self->cases->pdata[i];
        gboolean is_killed = item->status == STATUS_KILLED || item->status == STATUS_TIMEOUT;
        gboolean is_stale =
            is_killed ? reputation_was_demoted_since(self->court->reputation, item->killer, item->knowledge.demotions)
                      : item->status == STATUS_SURVIVED && !item->faced_all &&
                            item->knowledge.last_dependent < now.last_dependent;
        if (is_stale && !item->is_open) {
            add_trial(self, item, item->kind);
            g_ptr_array_add(reopened, item->mutant);
        }
    }
    return reopened;
}

static void add_trials_alone(Docket *self) {
    for (guint i = 0; i < self->cases->len; i++) {
        Case *item = self->cases->pdata[i];
        if (item->status == STATUS_PENDING) {
            Task *task = add_trial(self, item, item->kind);
            task->is_alone = TRUE;
            task->suspect = item->killer;
        }
    }
}

static gboolean awaits_joint_hearing(const Case *item) {
    return item->status == STATUS_SURVIVED && !item->faced_all;
}

// Those that have faced every quick test have little left to face, so they are spared it if there are many.
static GPtrArray *take_survivors(Docket *self) {
    guint nearly_done = 0;
    for (guint i = 0; i < self->cases->len; i++)
        nearly_done += awaits_joint_hearing(self->cases->pdata[i]) && ((Case *)self->cases->pdata[i])->faced_quick;
    GPtrArray *survivors = g_ptr_array_new();
    for (guint i = 0; i < self->cases->len; i++) {
        Case *item = self->cases->pdata[i];
        if (!awaits_joint_hearing(item))
            continue;
        item->faced_all = TRUE;
        if (!item->faced_quick || nearly_done <= LARGEST_GROUP)
            g_ptr_array_add(survivors, item->mutant);
    }
    return survivors;
}

static void add_joint_hearings(Docket *self) {
    g_autoptr(GPtrArray) survivors = take_survivors(self);
    g_autoptr(GPtrArray) groups = joint_hearing_groups(survivors);
    for (guint i = 0; i < groups->len; i++)
        g_ptr_array_extend(add_task(self, TASK_JOINT_HEARING)->mutants, groups->pdata[i], NULL, NULL);
    if (groups->len > 0) {
        g_array_unref(self->joint_tests);
        self->joint_tests = joint_hearing_tests(self->court->baseline, survivors, groups->len);
    }
}

const Task *docket_peek(Docket *self, gboolean is_quiet) {
    static void (*const stages[])(Docket *) = {add_trials_alone, add_joint_hearings};
    for (gsize i = 0; is_quiet && self->tasks.length == 0 && i < G_N_ELEMENTS(stages); i++)
        stages[i](self);
    return g_queue_peek_head(&self->tasks);
}

Task *docket_take(Docket *self) {
    Task *task = g_queue_pop_head(&self->tasks);
    if (task->kind != TASK_JOINT_HEARING)
        ((Case *)g_hash_table_lookup(self->by_mutant, task->mutants->pdata[0]))->knowledge = knowledge_of(self->court);
    return task;
}

guint docket_length(const Docket *self) {
    return self->tasks.length;
}

void docket_close_trial(Docket *self, Task *task, const Verdict *verdict) {
    Case *item = g_hash_table_lookup(self->by_mutant, task->mutants->pdata[0]);
    if (task->suspect != NO_TEST && verdict->status == STATUS_SURVIVED)
        reputation_note_lapse(self->court->reputation, task->suspect, TRUST_IF_ALONE);
    item->status = verdict->status;
    item->killer = verdict->killer;
    item->is_open = FALSE;
    self->knowledge = (Knowledge){MIN(self->knowledge.last_dependent, item->knowledge.last_dependent),
                                  MIN(self->knowledge.demotions, item->knowledge.demotions)};
    item->faced_quick = verdict->faced_quick;
    item->faced_all = verdict->faced_all || task->kind == TASK_FULL_TRIAL || mutant_needs_build(item->mutant);
    task_free(task);
}

void docket_close_joint_hearing(Docket *self, Task *task, gboolean passed) {
    const GPtrArray *mutants = task->mutants;
    if (!passed && mutants->len == 1)
        add_trial(self, g_hash_table_lookup(self->by_mutant, mutants->pdata[0]), TASK_FULL_TRIAL);
    Task *half = NULL;
    for (guint i = 0; !passed && mutants->len > 1 && i < mutants->len; i++) {
        half = i == 0 || i == mutants->len / 2 ? add_task(self, TASK_JOINT_HEARING) : half;
        g_ptr_array_add(half->mutants, mutants->pdata[i]);
    }
    task_free(task);
}

const Selection *docket_joint_tests(const Docket *self) {
    return self->joint_tests;
}
