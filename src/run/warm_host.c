#include "run/warm_host.h"

#include "run/coverage.h"
#include "run/suspects.h"

// After one, a test that fails every other time would look sound.
enum { CONTROLS = 2 };

struct WarmHost {
    const Baseline *baseline;
    Station *station;
    Host *host; // NULL until it is needed
};

typedef struct {
    gboolean passed;
    char *failure; // NULL if it passed, or if the host is gone
    gint64 steps;
} TestRun;

WarmHost *warm_host_new(const Rig *rig, const Baseline *baseline, GError **error) {
    Station *station = baseline_new_station(baseline, rig, error);
    return station ? g_memdup2(&(WarmHost){baseline, station, NULL}, sizeof(WarmHost)) : NULL;
}

void warm_host_free(WarmHost *self) {
    g_clear_pointer(&self->host, host_free);
    station_free(self->station);
    g_free(self);
}

// It stays without a host if that lists other tests than the baseline did.
static gboolean start(WarmHost *self, GError **error) {
    Station *station = self->station;
    switchboard_disarm(station->switchboard);
    Limits limits = outcome_allow(self->baseline, NULL, station->switchboard);
    if (!workspace_restore(station->workspace, station->clean, error) ||
        !(self->host = station_start_host(station, NULL, error)))
        return FALSE;
    g_autoptr(Roster) roster = roster_new();
    if (roster_discover(roster, self->host, &limits).kind != REPLY_DONE ||
        !roster_matches(roster, self->baseline->roster))
        g_clear_pointer(&self->host, host_free);
    return TRUE;
}

static TestRun run_test(WarmHost *self, guint32 test) {
    g_autoptr(Selection) selection = selection_new();
    selection_add(selection, test);
    Limits limits = outcome_allow(self->baseline, selection, self->station->switchboard);
    TestRun run = {0};
    Reply reply;
    host_send(self->host, "run\tstep\t%u", test);
    for (; (reply = host_receive(self->host, &limits)).kind == REPLY_LINE; host_acknowledge(self->host))
        if (!run.failure && g_str_equal(reply.word, "fail"))
            run.failure = g_utf8_make_valid(reply.fields[1], -1);
    run.steps = switchboard_steps_taken(self->station->switchboard);

    g_autoptr(Writes) writes = writes_new();
    if (writes_take(writes, self->station->folder) || reply.kind != REPLY_DONE) {
        g_clear_pointer(&self->host, host_free);
        g_clear_pointer(&run.failure, g_free);
        writes_undo(writes, self->baseline->writes);
    }
    run.passed = self->host && !run.failure;
    return run;
}

// Whether the test, with the mutant off, passes by just the steps that it took in the baseline.
static gboolean is_as_new(WarmHost *self, guint32 test) {
    switchboard_disarm(self->station->switchboard);
    for (guint i = 0; i < CONTROLS; i++) {
        TestRun control = run_test(self, test);
        g_free(control.failure);
        if (!control.passed)
            g_clear_pointer(&self->host, host_free);
        if (!control.passed || control.steps != self->baseline->tests[test].steps)
            return FALSE;
    }
    return TRUE;
}

gboolean warm_host_try(WarmHost *self, const Court *court, const Mutant *mutant, Verdict *verdict, GError **error) {
    g_auto(Coverage) coverage = coverage_of(self->baseline, mutant);
    if (coverage.carries_state || !(self->host || start(self, error)))
        return coverage.carries_state;
    g_autoptr(GArray) ranked =
        ranking_order(court->ranking, mutant->unit, court_forecast(court, mutant), coverage.tests, FALSE);
    // Past that, a new process is the quicker way.
    gint64 deadline = g_get_monotonic_time() + self->baseline->setup_us;
    for (guint i = 0; self->host && i < ranked->len && g_get_monotonic_time() < deadline; i++) {
        guint32 test = g_array_index(ranked, RankedTest, i).test;
        if (reputation_of(court->reputation, (gint)test) != TRUST_FULL || self->baseline->tests[test].is_dependent ||
            self->baseline->tests[test].cost_us > self->baseline->setup_us)
            continue;
        switchboard_arm(self->station->switchboard, mutant->number, mutant->sites);
        g_autofree char *failure = run_test(self, test).failure;
        if (failure && switchboard_has_hits(self->station->switchboard, mutant->sites) &&
            suspects_judge_message(failure) == TRUST_FULL && is_as_new(self, test)) {
            *verdict = (Verdict){STATUS_KILLED, (gint)test, .reason = outcome_reason(failure)};
            ranking_note_kill(court->ranking, mutant->unit, test, 0);
            break;
        }
    }
    switchboard_disarm(self->station->switchboard);
    return TRUE;
}
