#include "run/attempt.h"

#include "base/error.h"
#include "base/interrupt.h"
#include "platform/files.h"
#include "run/trace.h"

enum { LEAST_FREE_BYTES = 4 * 1024 * 1024, LONG_ATTEMPT_US = 100 * 1000 };

// Sets the switchboard, and returns the process; or NULL if there is none to be had from this rung.
static Host *start(const Attempt *self, Ladder *ladder, const Request *request, Limits *limits, GError **error) {
    Switchboard *switchboard = ladder->station->switchboard;
    switchboard_disarm(switchboard);
    for (guint i = 0; i < request->mutant_count; i++)
        switchboard_arm(switchboard, request->mutants[i]->number, request->mutants[i]->sites);
    switchboard_count_roughly(switchboard);
    *limits = outcome_allow(ladder->baseline, request->selection, switchboard);
    if (request->hits || ladder->trace)
        switchboard_harvest(switchboard, NULL);
    return self->rung == LADDER_NEW_PROCESS ? station_start_host(ladder->station, NULL, error)
                                            : host_clone(ladder->rungs[self->rung].snapshot);
}

static void observe(Attempt *self, Ladder *ladder, const Request *request, const Host *host) {
    Switchboard *switchboard = ladder->station->switchboard;
    const Outcome *outcome = &self->outcome;
    self->was_reached = TRUE;
    for (guint i = 0; i < request->mutant_count; i++)
        self->was_reached &=
            request->mutants[i]->sites->len == 0 || switchboard_has_hits(switchboard, request->mutants[i]->sites);
    if (request->hits)
        switchboard_harvest(switchboard, request->hits);
    else if (ladder->trace && request->mutant_count > 0)
        trace_add(ladder->trace, ladder, self->rung, outcome);
    if (outcome->took_us > LONG_ATTEMPT_US && outcome->ending != REPLY_CRASHED) {
        gint64 idle_us = outcome->took_us - host_busy_us(host) - host_queued_us(host);
        ladder->idle_us += MAX(idle_us, 0);
    }
    g_debug("mutant %s rung %u selected %u started %u ending %d us %" G_GINT64_FORMAT " busy %" G_GINT64_FORMAT,
            request->mutant_count > 1 ? "several"
            : request->mutant_count   ? request->mutants[0]->result.id
                                      : "none",
            self->rung, request->selection ? request->selection->len : ladder->baseline->test_count,
            outcome->started->len, outcome->ending, outcome->took_us, host_busy_us(host));
}

static gboolean is_disk_full(const Station *station) {
    return files_free_bytes(station->folder) < LEAST_FREE_BYTES;
}

// Call it once the process has ended.
static gboolean clean_up(Attempt *self, const Ladder *ladder, GError **error) {
    const Station *station = ladder->station;
    g_autoptr(Writes) writes = writes_new();
    writes_take(writes, station->folder);
    self->refused_path = g_strdup(writes_refusal(writes));
    writes_undo(writes, ladder->baseline->writes);
    // If a restore makes room, the mutant itself filled the disk.
    if (self->outcome.ending != REPLY_DONE && is_disk_full(station) &&
        (!workspace_restore(station->workspace, ladder->rungs[self->rung].files, NULL) || is_disk_full(station)))
        return fail(error, EXIT_FAULT,
                    "The disk of %s is full. Make room or set TMPDIR, then run the same command to carry on.",
                    station->rig->scratch);
    return interrupt_check(error);
}

// Frees the host.
static gboolean run_in(Attempt *self, Ladder *ladder, const Request *request, Host *host, const Limits *limits,
                       GError **error) {
    Step *step = &ladder->rungs[self->rung];
    gboolean has_discovered = self->rung >= LADDER_DISCOVERED;
    gboolean may_teach = has_discovered && request->mutant_count == 1;
    g_autofree char *lesson = g_build_filename(ladder->station->folder, "lesson", NULL);
    if (may_teach)
        lesson_begin(&step->lesson, host, lesson);
    self->outcome = outcome_of_run(host, has_discovered, ladder->baseline, request->selection, limits);
    observe(self, ladder, request, host);
    // A longer run also compiles hot methods again, which cannot be taught.
    gboolean teaches = may_teach && self->outcome.ending == REPLY_LINE && self->outcome.took_us < LONG_ATTEMPT_US &&
                       lesson_end(&step->lesson, host, step->snapshot);
    host_free(host);
    return clean_up(self, ladder, error) && (!teaches || ladder_teach(ladder, self->rung, lesson, error));
}

gboolean attempt_run(Attempt *self, Ladder *ladder, const Request *request, GError **error) {
    for (;;) {
        self->rung = ladder_rung_for(ladder, request);
        if (!workspace_restore(ladder->station->workspace, ladder->rungs[self->rung].files, error))
            return FALSE;
        Limits limits = {0};
        Host *host = start(self, ladder, request, &limits, error);
        if (host)
            return run_in(self, ladder, request, host, &limits, error);
        if (self->rung == LADDER_NEW_PROCESS || !ladder_rebuild(ladder, error))
            return FALSE;
    }
}

void attempt_clear(Attempt *self) {
    outcome_clear(&self->outcome);
    g_clear_pointer(&self->refused_path, g_free);
}
