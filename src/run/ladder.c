#include "run/ladder.h"

#include <string.h>

#include "base/error.h"
#include "base/interrupt.h"
#include "platform/files.h"
#include "run/warm_ups.h"

// A ladder that keeps dying is given up.
enum { MOST_REBUILDS = 5 };
enum { LEAST_FREE_BYTES = 4 * 1024 * 1024, LONG_ATTEMPT_US = 50 * 1000 };

typedef struct {
    Host *snapshot;
    const WorkspaceState *files;
    guint32 test; // the warm-up test that it ran
} Step;

struct Ladder {
    const Baseline *baseline;
    Station *station;
    Step rungs[LADDER_TOP + 1];
    guint top;
    guint8 *last_rung; // for each site: the last rung that has not reached it
    guint rebuilds;
    char *refusal;
    gint64 idle_us;
};

static void cut_down_to(Ladder *self, guint top) {
    for (; self->top > top; self->top--)
        host_free(self->rungs[self->top].snapshot);
}

// Freezes the host as the next rung, or else frees it.
static gboolean add_rung(Ladder *self, Host *host, guint32 test) {
    g_autofree char *refusal = host_freeze(host);
    const WorkspaceState *files = refusal ? NULL : workspace_capture(self->station->workspace, NULL);
    if (!files) {
        g_debug("no snapshot above rung %u: %s", self->top, refusal ? refusal : "its files cannot be kept");
        if (self->top == LADDER_NEW_PROCESS)
            self->refusal = g_strdup(refusal ? refusal : "its files cannot be kept");
        host_free(host);
        return FALSE;
    }
    // What the snapshot wrote is not for its clones to answer for.
    g_autoptr(Writes) writes = writes_new();
    writes_take(writes, self->station->folder);
    g_autoptr(GArray) hits = g_array_new(FALSE, FALSE, sizeof(Hit));
    switchboard_harvest(self->station->switchboard, hits);
    for (guint i = 0; i < hits->len; i++) {
        guint8 *last = &self->last_rung[g_array_index(hits, Hit, i).site];
        *last = MIN(*last, self->top);
    }
    self->rungs[++self->top] = (Step){host, files, test};
    return TRUE;
}

static gboolean add_start(Ladder *self, GError **error) {
    g_autoptr(Host) host = NULL;
    if (!workspace_restore(self->station->workspace, self->station->clean, error) ||
        !(host = station_start_host(self->station, NULL, error)))
        return FALSE;
    if (host_do(host, "play", self->baseline->record) && host_do(host, "warm", NULL))
        add_rung(self, g_steal_pointer(&host), 0);
    else
        self->refusal = g_strdup("it stopped while compiling ahead");
    return TRUE;
}

static gboolean add_discovery(Ladder *self) {
    g_autoptr(Host) host = host_clone(self->rungs[self->top].snapshot);
    g_autoptr(Roster) roster = roster_new();
    Limits limits = outcome_allow(self->baseline, NULL, self->station->switchboard);
    if (!host || roster_discover(roster, host, &limits).kind != REPLY_DONE) {
        g_clear_pointer(&host, host_free);
        cut_down_to(self, LADDER_NEW_PROCESS);
        self->refusal = g_strdup("its clone cannot list the tests");
        return FALSE;
    }
    return roster_matches(roster, self->baseline->roster) && add_rung(self, g_steal_pointer(&host), 0);
}

// A clone of the top rung in which the test has passed, or NULL.
static Host *clone_after(Ladder *self, guint32 test) {
    g_autoptr(Host) host = host_clone(self->rungs[self->top].snapshot);
    if (!host)
        return NULL;
    g_autoptr(Selection) selection = selection_new();
    selection_add(selection, test);
    Limits limits = outcome_allow(self->baseline, selection, self->station->switchboard);
    g_auto(Outcome) outcome = outcome_of_run(host, TRUE, self->baseline, selection, &limits);
    g_debug("warm-up %s ending %d %s", roster_at(self->baseline->roster, test)->name, outcome.ending,
            outcome.message ? outcome.message : "");
    return outcome.ending == REPLY_DONE ? g_steal_pointer(&host) : NULL;
}

// Each rung is proved by the work that makes the next. The last warm-up test only proves the top.
static gboolean build(Ladder *self, GError **error) {
    memset(self->last_rung, LADDER_TOP, self->baseline->site_count);
    switchboard_disarm(self->station->switchboard);
    switchboard_allow_steps(self->station->switchboard, G_MAXINT64);
    switchboard_harvest(self->station->switchboard, NULL);
    if (!add_start(self, error))
        return FALSE;
    if (self->top == LADDER_NEW_PROCESS || !add_discovery(self))
        return TRUE;

    g_autoptr(GArray) tests = warm_ups_choose(self->baseline, LADDER_TOP - LADDER_DISCOVERED + 1);
    for (guint i = 0; i < tests->len; i++) {
        g_autoptr(Host) host = clone_after(self, g_array_index(tests, guint32, i));
        if (!host && self->top > LADDER_DISCOVERED)
            cut_down_to(self, self->top - 1);
        if (!host || i + 1 == tests->len || !add_rung(self, g_steal_pointer(&host), g_array_index(tests, guint32, i)))
            break;
    }
    return TRUE;
}

Ladder *ladder_new(const Rig *rig, const Baseline *baseline, gboolean clones, GError **error) {
    Station *station = station_new(rig, error);
    if (!station)
        return NULL;
    g_autoptr(Ladder) self = g_new(Ladder, 1);
    *self = (Ladder){baseline, station, .last_rung = g_malloc0(baseline->site_count + 1)};
    self->rungs[LADDER_NEW_PROCESS].files = station->clean;
    if (baseline->writes && !station_confine(station, baseline->writes, baseline->began_ns, error))
        return NULL;
    return !clones || build(self, error) ? g_steal_pointer(&self) : NULL;
}

void ladder_free(Ladder *self) {
    cut_down_to(self, LADDER_NEW_PROCESS);
    station_free(self->station);
    g_free(self->last_rung);
    g_free(self->refusal);
    g_free(self);
}

const char *ladder_refusal(const Ladder *self) {
    return self->refusal;
}

guint ladder_rung_for(const Ladder *self, const Request *request) {
    guint rung = MIN(self->top, LADDER_DISCOVERED);
    // A test may work only once in a process.
    while (rung < self->top && request->selection && !selection_has(request->selection, self->rungs[rung + 1].test))
        rung++;
    for (guint i = 0; i < request->mutant_count; i++)
        for (guint j = 0; j < request->mutants[i]->sites->len; j++)
            rung = MIN(rung, self->last_rung[g_array_index(request->mutants[i]->sites, guint, j)]);
    return MIN(rung, request->highest_rung);
}

// Replaces snapshots that have died.
static gboolean rebuild(Ladder *self, GError **error) {
    cut_down_to(self, LADDER_NEW_PROCESS);
    if (++self->rebuilds <= MOST_REBUILDS)
        return build(self, error);
    self->refusal = g_strdup("its snapshots keep dying");
    return TRUE;
}

static void run_in(Ladder *self, Host *host, const Request *request, const Limits *limits, Attempt *attempt) {
    Switchboard *switchboard = self->station->switchboard;
    gint64 began = g_get_monotonic_time();
    attempt->outcome =
        outcome_of_run(host, attempt->rung >= LADDER_DISCOVERED, self->baseline, request->selection, limits);
    attempt->was_reached = TRUE;
    for (guint i = 0; i < request->mutant_count; i++)
        attempt->was_reached &=
            request->mutants[i]->sites->len == 0 || switchboard_has_hits(switchboard, request->mutants[i]->sites);
    if (request->hits)
        switchboard_harvest(switchboard, request->hits);
    gint64 took_us = g_get_monotonic_time() - began;
    gint64 active_us =
        took_us > LONG_ATTEMPT_US && attempt->outcome.ending != REPLY_CRASHED ? host_active_us(host) : took_us;
    self->idle_us += MAX(took_us - active_us, 0);
}

// Call it once the process has ended.
static gboolean clean_up(Ladder *self, Attempt *attempt, GError **error) {
    const Station *station = self->station;
    g_autoptr(Writes) writes = writes_new();
    writes_take(writes, station->folder);
    attempt->refused_path = g_strdup(writes_refusal(writes));
    writes_undo(writes);
    if (!interrupt_check(error))
        return FALSE;
    // Only the mutant's own files are gone after a restore.
    if (attempt->outcome.ending != REPLY_DONE && files_free_bytes(station->folder) < LEAST_FREE_BYTES &&
        (!workspace_restore(station->workspace, self->rungs[attempt->rung].files, NULL) ||
         files_free_bytes(station->folder) < LEAST_FREE_BYTES))
        return fail(error, EXIT_FAULT,
                    "The disk of %s is full. Make room or set TMPDIR, then run the same command to carry on.",
                    station->rig->scratch);
    return TRUE;
}

gboolean ladder_attempt(Ladder *self, const Request *request, Attempt *attempt, GError **error) {
    Switchboard *switchboard = self->station->switchboard;
    for (;;) {
        guint rung = attempt->rung = ladder_rung_for(self, request);
        if (!workspace_restore(self->station->workspace, self->rungs[rung].files, error))
            return FALSE;
        switchboard_disarm(switchboard);
        for (guint i = 0; i < request->mutant_count; i++)
            switchboard_arm(switchboard, request->mutants[i]->number, request->mutants[i]->sites);
        Limits limits = outcome_allow(self->baseline, request->selection, switchboard);
        if (request->hits)
            switchboard_harvest(switchboard, NULL);
        gint64 began = g_get_monotonic_time();
        Host *host = rung == LADDER_NEW_PROCESS ? station_start_host(self->station, NULL, error)
                                                : host_clone(self->rungs[rung].snapshot);
        if (host) {
            run_in(self, host, request, &limits, attempt);
            host_free(host);
            g_debug("mutant %s rung %u selected %u started %u ending %d us %" G_GINT64_FORMAT,
                    request->mutant_count > 1 ? "several"
                    : request->mutant_count   ? request->mutants[0]->result.id
                                              : "none",
                    rung, request->selection ? request->selection->len : self->baseline->test_count,
                    attempt->outcome.started->len, attempt->outcome.ending, g_get_monotonic_time() - began);
            return clean_up(self, attempt, error);
        }
        if (rung == LADDER_NEW_PROCESS || !rebuild(self, error))
            return FALSE;
    }
}

void attempt_clear(Attempt *self) {
    outcome_clear(&self->outcome);
    g_clear_pointer(&self->refused_path, g_free);
}

gint64 ladder_take_idle_us(Ladder *self) {
    gint64 idle_us = self->idle_us;
    self->idle_us = 0;
    return idle_us;
}
