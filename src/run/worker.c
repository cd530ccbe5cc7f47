#include "run/worker.h"

#include "run/own_build.h"

void worker_clear(Worker *self) {
    g_clear_pointer(&self->court.ladder, ladder_free);
    g_clear_pointer(&self->warm_host, warm_host_free);
}

static gboolean provide_ladder(Worker *self, GError **error) {
    if (!self->court.ladder)
        self->court.ladder = ladder_new(self->rig, self->court.baseline, self->isolation == ISOLATION_CLONE, error);
    return self->court.ladder != NULL;
}

static gboolean try_warm(Worker *self, const Mutant *mutant, Verdict *verdict, GError **error) {
    if (!self->warm_host)
        self->warm_host = warm_host_new(self->rig, self->court.baseline, error);
    return self->warm_host && warm_host_try(self->warm_host, &self->court, mutant, verdict, error);
}

gboolean worker_try(Worker *self, const Task *task, Verdict *verdict, GError **error) {
    const Mutant *mutant = task->mutants->pdata[0];
    Court *court = &self->court;
    court->uses_coverage = task->kind == TASK_TRIAL;
    court->is_alone = task->is_alone;
    if (task->suspect != NO_TEST)
        ranking_note_kill(court->ranking, mutant->unit, (guint32)task->suspect, 0);

    // No step returns this, since such a mutant is never tried.
    *verdict = (Verdict){STATUS_IGNORED, NO_TEST, NULL, FALSE};
    if (mutant_needs_build(mutant) && !own_build_try(self->rebuilder, self->rig, court, mutant, verdict, error))
        return FALSE;
    if (verdict->status == STATUS_IGNORED && self->isolation == ISOLATION_WARM && court->uses_coverage &&
        !try_warm(self, mutant, verdict, error))
        return FALSE;
    return verdict->status != STATUS_IGNORED ||
           (provide_ladder(self, error) && trial_run(court, mutant, verdict, error));
}

// One mutant of a group can keep the tests from reaching another. Tells whether some, but not all, are left.
static gboolean keep_unreached(const Worker *self, GPtrArray *mutants) {
    guint before = mutants->len;
    for (guint i = before; i-- > 0;)
        if (switchboard_has_hits(self->court.ladder->station->switchboard, ((Mutant *)mutants->pdata[i])->sites))
            g_ptr_array_remove_index(mutants, i);
    return mutants->len > 0 && mutants->len < before;
}

gboolean worker_hear_jointly(Worker *self, Task *task, const Selection *tests, gboolean *passed, GError **error) {
    Court *court = &self->court;
    g_autoptr(Selection) chosen = g_array_copy((Selection *)tests);
    g_array_unref(controls_take_touchy(court->controls, chosen));
    // A test that fails here without any mutant says nothing of these.
    for (gint culprit = NO_TEST; provide_ladder(self, error);) {
        const Request request = {(const Mutant *const *)task->mutants->pdata, task->mutants->len, chosen, LADDER_TOP,
                                 NULL};
        g_auto(Attempt) attempt = {0};
        gboolean counts = TRUE;
        if (!attempt_run(&attempt, court->ladder, &request, error))
            break;
        *passed = attempt.outcome.ending == REPLY_DONE;
        if (*passed && keep_unreached(self, task->mutants))
            continue;
        gboolean needs_control = !*passed && !(controls_recall(court->controls, &attempt, chosen, &counts) && counts);
        if (needs_control && !controls_run(court->ladder, &attempt, chosen, &counts, &culprit, error))
            break;
        if (needs_control && counts)
            controls_record(court->controls, &attempt, chosen, TRUE);
        if (counts || culprit == NO_TEST || !selection_remove(chosen, (guint32)culprit))
            return TRUE;
    }
    return FALSE;
}
