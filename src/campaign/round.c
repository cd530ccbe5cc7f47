#include "campaign/round.h"

#include "base/error.h"
#include "base/interrupt.h"
#include "run/keepsakes.h"
#include "run/pool.h"

typedef struct {
    Rounds *rounds;
    Front *front;
} Round;

static gboolean is_waiting(const Rounds *self, const Front *front, const Mutant *mutant) {
    const Ruling *ruling = &front->rulings[mutant->index];
    return ruling->is_needed && !standings_is_decided(self->standings, mutant) &&
           (ruling->status == STATUS_PENDING || (ruling->status == STATUS_SURVIVED && !ruling->is_final));
}

guint round_count_waiting(const Rounds *self, const Front *front) {
    const GPtrArray *mutants = catalog_mutants(self->options->catalog);
    guint count = 0;
    for (guint i = 0; i < mutants->len; i++)
        count += is_waiting(self, front, mutants->pdata[i]);
    return count;
}

static gboolean take_verdict(gpointer data, Mutant *mutant, const Verdict *verdict, const Trace *trace,
                             GError **error) {
    const Round *self = data;
    const CampaignOptions *options = self->rounds->options;
    Standings *standings = self->rounds->standings;
    gboolean was_pending = mutant->result.status == STATUS_PENDING;
    self->front->rulings[mutant->index] =
        (Ruling){verdict->status, catalog_keep(options->catalog, verdict->reason), verdict->killer, TRUE, FALSE};
    if ((self->front->reuse && !reuse_keep(self->front->reuse, mutant, verdict, trace, error)) ||
        !standings_update(standings, mutant, error))
        return FALSE;
    if (was_pending)
        console_verdict(options->console, mutant->result.status);
    if (mutant->result.status != STATUS_PENDING)
        console_progress(options->console, standings->done, standings->total, standings->survived);
    return TRUE;
}

static void take_refusal(gpointer data, const char *reason) {
    Rounds *rounds = ((Round *)data)->rounds;
    if (!rounds->has_told_refusal)
        console_note(rounds->options->console,
                     "The test host cannot be cloned: %s. Each mutant gets a new process, which "
                     "is slower and gives the same verdicts.",
                     reason);
    rounds->has_told_refusal = TRUE;
}

static void take_backlog(gpointer data, guint tasks_left) {
    console_checks_left(((Round *)data)->rounds->options->console, tasks_left);
}

static void name_lapses(Console *console, const Baseline *baseline, const Reputation *reputation) {
    for (gint test = 0; test < (gint)baseline->test_count; test++)
        if (reputation_has_lapsed(reputation, test))
            console_note(console,
                         "%s is flaky: it has %s. Its kills count only if they recur with no other test running.",
                         roster_at(baseline->roster, test)->name,
                         reputation_of(reputation, test) == TRUST_FLAKY ? "both passed and failed with no mutant on"
                                                                        : "failed beside other tests and then passed");
}

// An earlier verdict is open to the same second thoughts as a new one.
static void fill_docket(const Rounds *self, const Front *front, Docket *docket) {
    const GPtrArray *mutants = catalog_mutants(self->options->catalog);
    for (guint i = 0; i < mutants->len; i++) {
        const Ruling *ruling = &front->rulings[i];
        if (is_waiting(self, front, mutants->pdata[i]) || ruling->status == STATUS_KILLED ||
            ruling->status == STATUS_TIMEOUT)
            docket_add(docket, mutants->pdata[i], ruling->status, ruling->killer);
    }
    if (self->ranks)
        docket_sort(docket, self->ranks);
}

// An empty docket has held the joint hearings too.
static gboolean clear_survivors(const Rounds *self, Front *front, GError **error) {
    const GPtrArray *mutants = catalog_mutants(self->options->catalog);
    for (guint i = 0; i < mutants->len; i++) {
        if (!is_waiting(self, front, mutants->pdata[i]) || front->rulings[i].status != STATUS_SURVIVED)
            continue;
        front->rulings[i].is_final = TRUE;
        if (front->reuse && !reuse_clear(front->reuse, mutants->pdata[i], error))
            return FALSE;
    }
    return TRUE;
}

static gboolean run_pool(Round *self, const Court *court, Docket *docket, gint64 deadline, GError **error) {
    const CampaignOptions *options = self->rounds->options;
    PoolOptions pool = {{self->front->rig, options->rebuilder, options->isolation, .court = *court},
                        options->concurrency,
                        take_verdict,
                        take_refusal,
                        take_backlog,
                        self};
    g_autoptr(GError) cause = NULL;
    interrupt_set_deadline(deadline);
    gboolean is_done = pool_run(&pool, docket, &cause);
    interrupt_set_deadline(0);
    if (is_done)
        return clear_survivors(self->rounds, self->front, error);
    if (error_exit_code(cause) == EXIT_INTERRUPTED && !interrupt_is_pending())
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&cause));
    return FALSE;
}

gboolean round_hold(Rounds *self, Front *front, gint64 deadline, GError **error) {
    const CampaignOptions *options = self->options;
    g_autoptr(Controls) controls = controls_new(front->baseline);
    g_autoptr(Ranking) ranking = ranking_new(front->baseline);
    g_autoptr(Reputation) reputation = reputation_new(front->baseline);
    Court court = {front->baseline,
                   controls,
                   ranking,
                   reputation,
                   .uses_coverage = options->uses_coverage,
                   .killers = self->standings->killers,
                   .forecasts = front->forecasts};
    g_autoptr(Docket) docket = docket_new(&court);
    fill_docket(self, front, docket);
    g_autoptr(Keepsakes) keepsakes = keepsakes_new(
        front->baseline->writes, catalog_results(options->catalog)->project_root, front->rig->scratch, error);
    if (!keepsakes)
        return FALSE;
    gboolean is_done = run_pool(&(Round){self, front}, &court, docket, deadline, error);
    name_lapses(options->console, front->baseline, reputation);
    return keepsakes_restore(keepsakes, is_done ? error : NULL) && is_done;
}
