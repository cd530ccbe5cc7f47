#include "run/docket.h"

enum { LARGEST_GROUP = 32, SLOW_TEST_US = 1000 * 1000, SLOW_TEST_SHARE = 4 };

// What a mutant's verdict rests on.
typedef struct {
    Mutant *mutant;
    Status status;
    gint killer;
    Trust trust;          // in the killer, at the time
    guint last_dependent; // as known when its trial began
    gboolean faced_all;
    TaskKind kind; // of its latest trial
} Case;

struct Docket {
    const Court *court;
    GQueue tasks;
    GPtrArray *cases;
    GHashTable *by_mutant;
    Selection *joint_tests;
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
    return task;
}

static Case *add_case(Docket *self, Mutant *mutant, Status status) {
    Case *item = g_new(Case, 1);
    *item = (Case){mutant, status, NO_TEST, .last_dependent = controls_last_dependent(self->court->controls)};
    g_ptr_array_add(self->cases, item);
    g_hash_table_insert(self->by_mutant, mutant, item);
    return item;
}

static Selection *choose_joint_tests(const Baseline *baseline) {
    gint64 total_us = 0;
    for (guint i = 0; i < baseline->test_count; i++)
        total_us += baseline->tests[i].cost_us;
    Selection *tests = selection_new();
    for (guint32 i = 0; i < baseline->test_count; i++)
        if (baseline->tests[i].runs && baseline->tests[i].cost_us <= MAX(SLOW_TEST_US, total_us / SLOW_TEST_SHARE))
            selection_add(tests, i);
    return tests;
}

Docket *docket_new(const Court *court, const GPtrArray *untried, const GPtrArray *survivors) {
    Docket *self = g_new(Docket, 1);
    *self = (Docket){court, G_QUEUE_INIT, g_ptr_array_new_with_free_func(g_free), g_hash_table_new(NULL, NULL),
                     choose_joint_tests(court->baseline)};
    for (guint i = 0; i < untried->len; i++)
        add_trial(self, add_case(self, untried->pdata[i], STATUS_PENDING),
                  court->uses_coverage ? TASK_TRIAL : TASK_FULL_TRIAL);
    for (guint i = 0; i < survivors->len; i++)
        add_case(self, survivors->pdata[i], STATUS_SURVIVED)->faced_all =
            !court->uses_coverage || mutant_needs_build(survivors->pdata[i]);
    return self;
}

void docket_free(Docket *self) {
    g_queue_clear_full(&self->tasks, (GDestroyNotify)task_free);
    g_hash_table_unref(self->by_mutant);
    g_ptr_array_unref(self->cases);
    g_array_unref(self->joint_tests);
    g_free(self);
}

static void add_new_trials(Docket *self) {
    guint last_dependent = controls_last_dependent(self->court->controls);
    for (guint i = 0; i < self->cases->len; i++) {
        Case *item = self->cases->pdata[i];
        gboolean is_killed = item->status == STATUS_KILLED || item->status == STATUS_TIMEOUT;
        if (is_killed ? item->trust < reputation_of(self->court->reputation, item->killer)
                      : item->status == STATUS_SURVIVED && !item->faced_all && item->last_dependent < last_dependent)
            add_trial(self, item, item->kind);
    }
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

// A mutant's copy of its code holds no other switch, so no two in a group are of one member.
static void add_joint_hearings(Docket *self) {
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    guint turn = 0;
    const Mutant *previous = NULL;
    for (guint i = 0; i < self->cases->len; i++) {
        Case *item = self->cases->pdata[i];
        if (item->status != STATUS_SURVIVED || item->faced_all)
            continue;
        turn = previous && previous->unit == item->mutant->unit ? turn + 1 : 0;
        previous = item->mutant;
        item->faced_all = TRUE;
        if (turn == groups->len)
            g_ptr_array_add(groups, add_task(self, TASK_JOINT_HEARING));
        else if (((Task *)groups->pdata[turn])->mutants->len == LARGEST_GROUP)
            groups->pdata[turn] = add_task(self, TASK_JOINT_HEARING);
        g_ptr_array_add(((Task *)groups->pdata[turn])->mutants, item->mutant);
    }
}

const Task *docket_peek(Docket *self, gboolean is_quiet) {
    static void (*const stages[])(Docket *) = {add_new_trials, add_trials_alone, add_joint_hearings};
    for (gsize i = 0; is_quiet && self->tasks.length == 0 && i < G_N_ELEMENTS(stages); i++)
        stages[i](self);
    return g_queue_peek_head(&self->tasks);
}

Task *docket_take(Docket *self) {
    Task *task = g_queue_pop_head(&self->tasks);
    if (task->kind != TASK_JOINT_HEARING)
        ((Case *)g_hash_table_lookup(self->by_mutant, task->mutants->pdata[0]))->last_dependent =
            controls_last_dependent(self->court->controls);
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
    item->trust = reputation_of(self->court->reputation, verdict->killer);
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
