#include "run/ladder.h"

#include <string.h>

#include "run/warm_ups.h"

// A ladder that keeps dying is given up.
enum { MOST_REBUILDS = 5 };

static void cut_down_to(Ladder *self, guint top) {
    for (; self->top > top; self->top--)
        host_free(self->rungs[self->top].snapshot);
}

// Bars from this rung on the sites that have been visited since the last harvest.
static void note_reach(Ladder *self, guint rung) {
    g_autoptr(GArray) hits = g_array_new(FALSE, FALSE, sizeof(Hit));
    switchboard_harvest(self->station->switchboard, hits);
    for (guint i = 0; i < hits->len; i++) {
        guint8 *last = &self->last_rung[g_array_index(hits, Hit, i).site];
        *last = MIN(*last, rung - 1);
    }
    // What a snapshot wrote is not for its clones to answer for.
    g_autoptr(Writes) writes = writes_new();
    writes_take(writes, self->station->folder);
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
    note_reach(self, self->top + 1);
    self->rungs[++self->top] = (Step){host, files, test, {0}};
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
    Station *station = baseline_new_station(baseline, rig, error);
    if (!station)
        return NULL;
    g_autoptr(Ladder) self = g_new(Ladder, 1);
    *self = (Ladder){baseline, station, .last_rung = g_malloc0(baseline->site_count + 1)};
    self->rungs[LADDER_NEW_PROCESS].files = station->clean;
    return !clones || build(self, error) ? g_steal_pointer(&self) : NULL;
}

void ladder_free(Ladder *self) {
    cut_down_to(self, LADDER_NEW_PROCESS);
    station_free(self->station);
    g_free(self->last_rung);
    g_free(self->refusal);
    g_free(self);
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

gboolean ladder_rebuild(Ladder *self, GError **error) {
    cut_down_to(self, LADDER_NEW_PROCESS);
    if (++self->rebuilds <= MOST_REBUILDS)
        return build(self, error);
    self->refusal = g_strdup("its snapshots keep dying");
    return TRUE;
}

gboolean ladder_teach(Ladder *self, guint rung, const char *lesson, GError **error) {
    Switchboard *switchboard = self->station->switchboard;
    if (!workspace_restore(self->station->workspace, self->rungs[rung].files, error))
        return FALSE;
    switchboard_disarm(switchboard);
    switchboard_allow_steps(switchboard, G_MAXINT64);
    switchboard_harvest(switchboard, NULL);
    if (!lesson_teach(self->rungs[rung].snapshot, lesson))
        cut_down_to(self, rung - 1);
    // While it was awake, its timers and threads may have run.
    note_reach(self, rung);
    return TRUE;
}
