#include "run/worker.h"

#include "run/joint_hearing.h"
#include "run/own_build.h"

void worker_clear(Worker *self) {
    g_clear_pointer(&self->court.ladder, ladder_free);
    g_clear_pointer(&self->warm_host, warm_host_free);
    g_clear_pointer(&self->trace, trace_free);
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

static gboolean try_on_ladder(Worker *self, const Mutant *mutant, Verdict *verdict, GError **error) {
    Court *court = &self->court;
    court->ladder->trace = self->trace = trace_new(court->baseline);
    gboolean is_tried = trial_run(court, mutant, verdict, error);
    court->ladder->trace = NULL;
    return is_tried;
}

gboolean worker_try(Worker *self, const Task *task, Verdict *verdict, GError **error) {
    const Mutant *mutant = task->mutants->pdata[0];
    Court *court = &self->court;
    court->uses_coverage = task->kind == TASK_TRIAL;
    court->is_alone = task->is_alone;
    g_clear_pointer(&self->trace, trace_free);
    if (task->suspect != NO_TEST)
        ranking_note_kill(court->ranking, mutant->unit, (guint32)task->suspect, 0);

    // No step returns this, since such a mutant is never tried.
    *verdict = (Verdict){STATUS_IGNORED, .killer = NO_TEST};
    if (mutant_needs_build(mutant) && !own_build_try(self->rebuilder, self->rig, court, mutant, verdict, error))
        return FALSE;
    if (verdict->status == STATUS_IGNORED && self->isolation == ISOLATION_WARM && court->uses_coverage &&
        !court->killers && !try_warm(self, mutant, verdict, error))
        return FALSE;
    return verdict->status != STATUS_IGNORED ||
           (provide_ladder(self, error) && try_on_ladder(self, mutant, verdict, error));
}

gboolean worker_hear_jointly(Worker *self, Task *task, const Selection *tests, gboolean *passed, GError **error) {
    return provide_ladder(self, error) && joint_hearing_hold(&self->court, task->mutants, tests, passed, error);
}
