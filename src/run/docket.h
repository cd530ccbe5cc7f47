// What is still to be tried against one suite. After each mutant's first trial come, until nothing is left:
//
//   new trials for verdicts that rest on a test which has since proved flaky or dependent;
//   the trials that must be held with no other worker running;
//   joint hearings of the survivors. A group that fails is halved, until one mutant faces the whole suite.
//
// One thread at a time may use it.
#pragma once

#include "run/court.h"

typedef struct Docket Docket;

typedef enum { TASK_TRIAL, TASK_FULL_TRIAL, TASK_JOINT_HEARING } TaskKind;

typedef struct {
    TaskKind kind;
    GPtrArray *mutants; // one, except in a joint hearing
    gboolean is_alone;
    gint suspect; // the test that failed beside other workers, or NO_TEST
} Task;

// `court` has no ladder.
Docket *docket_new(const Court *court);
void docket_free(Docket *self);

// In the order of the catalog. A status other than Pending is a verdict from an earlier run.
void docket_add(Docket *self, Mutant *mutant, Status status, gint killer);

// Puts the trials that have been added in the order of these numbers, by the mutant's index.
void docket_sort(Docket *self, const guint *ranks);

// Orders new trials for the verdicts that no longer stand, and returns their Mutants. Call it after closing a task.
GPtrArray *docket_reopen(Docket *self);

// The next task, which stays in the docket; or NULL. Later stages open only if no task is in progress.
const Task *docket_peek(Docket *self, gboolean is_quiet);
Task *docket_take(Docket *self);
guint docket_length(const Docket *self);

// Each frees the task.
void docket_close_trial(Docket *self, Task *task, const Verdict *verdict);
void docket_close_joint_hearing(Docket *self, Task *task, gboolean passed);

const Selection *docket_joint_tests(const Docket *self);

// For a task that could not be carried out.
void task_free(Task *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Docket, docket_free)
