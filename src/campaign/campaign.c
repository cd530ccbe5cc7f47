#include "campaign/campaign.h"

#include "base/error.h"
#include "base/interrupt.h"
#include "campaign/priority.h"
#include "campaign/round.h"
#include "platform/fence.h"
#include "reuse/upsets.h"
#include "run/baseline_run.h"
#include "run/suspects.h"

struct Campaign {
    CampaignOptions options;
    GPtrArray *fronts;
    guint test_count;
    Standings standings;
};

Campaign *campaign_new(const CampaignOptions *options) {
    Campaign *self = g_new(Campaign, 1);
    GPtrArray *fronts = g_ptr_array_new_with_free_func((GDestroyNotify)front_free);
    *self = (Campaign){
        *options,
        fronts,
        0,
        {fronts, NULL, options->finds_all_killers ? killers_new() : NULL, options->hear, .hearer = options->hearer}};
    return self;
}

void campaign_free(Campaign *self) {
    g_clear_pointer(&self->standings.killers, killers_free);
    g_ptr_array_unref(self->fronts);
    g_free(self);
}

const Baseline *campaign_add_suite(Campaign *self, Rig *rig, GError **error) {
    console_note(self->options.console, "Running %s with no mutant on.", rig->tests->name);
    BaselineOptions how = {self->options.concurrency > 1, self->options.skips_failing_tests};
    Baseline *baseline = baseline_run(rig, &how, error);
    if (!baseline) {
        rig_free(rig);
        return NULL;
    }
    for (guint i = 0; i < baseline->left_out->len; i++)
        console_note(self->options.console, "Leaving out %s, which fails with no mutant on.",
                     roster_at(baseline->roster, selection_at(baseline->left_out, i))->name);
    suspects_mark(baseline, self->options.catalog);
    baseline->patience_us = self->options.additional_timeout_ms * G_TIME_SPAN_MILLISECOND;
    baseline->clock_factor = self->options.timeout_ratio;
    if (!self->options.confines)
        g_clear_pointer(&baseline->writes, g_ptr_array_unref);
    g_ptr_array_add(self->fronts, front_new(rig, baseline, self->test_count));
    self->test_count += baseline->test_count;
    return baseline;
}

static Front *front_at(const Campaign *self, guint number) {
    return self->fronts->pdata[number];
}

static gboolean has_test_that_runs(const Campaign *self) {
    for (guint i = 0; i < self->fronts->len; i++)
        if (front_at(self, i)->baseline->running_count > 0)
            return TRUE;
    return FALSE;
}

static void settle_unreached(Mutant *mutant) {
    mutant->result.status = STATUS_NO_COVERAGE;
    for (guint i = 0; i < mutant->holders->len; i++) {
        if (((const Project *)mutant->holders->pdata[i])->is_build_step) {
            mutant->result.status = STATUS_IGNORED;
            mutant->result.reason =
                "No test reaches it, but the build runs its program, and allele does not repeat that.";
        }
    }
}

// Counts the mutants that some suite is to try. The others are not covered.
static void open_fronts(Campaign *self) {
    GPtrArray *mutants = catalog_mutants(self->options.catalog);
    for (guint i = 0; i < self->fronts->len; i++)
        front_open(front_at(self, i), mutants, self->options.uses_coverage);
    for (guint i = 0; i < mutants->len; i++) {
        Mutant *mutant = mutants->pdata[i];
        gboolean is_needed = FALSE;
        for (guint j = 0; j < self->fronts->len; j++)
            is_needed |= front_at(self, j)->rulings[i].is_needed;
        self->standings.total += is_needed;
        if (!is_needed && mutant->result.status == STATUS_PENDING)
            settle_unreached(mutant);
    }
}

static gboolean store_catalog(const Campaign *self, Store *store, GError **error) {
    const Results *results = catalog_results(self->options.catalog);
    gboolean ok = store_add_files(store, results->files, results->file_count, error);
    for (guint i = 0; ok && i < self->fronts->len; i++)
        ok = front_store_tests(front_at(self, i), store, results->project_root, error);
    return ok && store_add_mutants(store, results->mutants, results->mutant_count, error);
}

// Without coverage there are no joint hearings to bring a survivor up to date.
static gboolean recall_rulings(Campaign *self, Front *front, GError **error) {
    const CampaignOptions *options = &self->options;
    GPtrArray *mutants = catalog_mutants(options->catalog);
    for (guint i = 0; i < mutants->len; i++) {
        Verdict verdict = {0};
        if (!front->rulings[i].is_needed ||
            !reuse_recall(front->reuse, mutants->pdata[i], &verdict, &front->forecasts[i]))
            continue;
        g_autofree char *reason = verdict.reason;
        if (verdict.status == STATUS_SURVIVED && !verdict.faced_all && !options->uses_coverage)
            continue;
        front->rulings[i] =
            (Ruling){verdict.status, catalog_keep(options->catalog, reason), verdict.killer, TRUE, verdict.faced_all};
        if (!standings_update(&self->standings, mutants->pdata[i], error))
            return FALSE;
    }
    if (reuse_obstacle(front->reuse))
        console_note(options->console, "Earlier verdicts of %s no longer stand, as %s has changed.",
                     front->rig->tests->name, reuse_obstacle(front->reuse));
    return TRUE;
}

// A stored kill names only one test, which is too few when all are to be found.
static gboolean open_precedents(Campaign *self, GError **error) {
    const CampaignOptions *options = &self->options;
    for (guint i = 0; options->premises && i < self->fronts->len; i++) {
        Front *front = front_at(self, i);
        front->reuse = reuse_new(options->premises, front->rig, front->baseline, self->standings.store, error);
        if (!front->reuse || (options->reuses && !options->finds_all_killers && !recall_rulings(self, front, error)))
            return FALSE;
    }
    if (self->standings.done > 0)
        console_note(options->console, "Reusing %u of their verdicts from earlier runs.", self->standings.done);
    return TRUE;
}

// They hold statements of the store, which may close before the campaign ends.
static gboolean close_precedents(Campaign *self, GError **error) {
    const Premises *premises = self->options.premises;
    const char *upset = premises ? upsets_find(premises, front_at(self, 0)->baseline->began_ns) : NULL;
    if (upset)
        console_note(self->options.console, "%s has changed during the run, so later runs will not reuse its verdicts.",
                     upset);
    gboolean ok = TRUE;
    for (guint i = 0; i < self->fronts->len; i++) {
        ok = ok && (!upset || !front_at(self, i)->reuse || reuse_disown(front_at(self, i)->reuse, error));
        g_clear_pointer(&front_at(self, i)->reuse, reuse_free);
    }
    return ok;
}

// Each suite gets a share of the time that is left, by the number of mutants that wait for it. 0 if there is no limit.
static gint64 deadline_for(const Campaign *self, const Rounds *rounds, guint number) {
    guint waiting = 0;
    for (guint i = number; self->options.deadline && i < self->fronts->len; i++)
        waiting += round_count_waiting(rounds, front_at(self, i));
    gint64 now = g_get_monotonic_time();
    return waiting
               ? now + (self->options.deadline - now) * round_count_waiting(rounds, front_at(self, number)) / waiting
               : 0;
}

// A suite has more to do after its turn if time ran out, or if another's kill has been taken back.
static gboolean hold_rounds(Campaign *self, GError **error) {
    const CampaignOptions *options = &self->options;
    g_autofree guint *ranks = options->deadline ? priority_rank(catalog_mutants(options->catalog)) : NULL;
    Rounds rounds = {options, &self->standings, ranks, FALSE};
    for (guint number = 0, idle = 0; idle < self->fronts->len; number = (number + 1) % self->fronts->len) {
        idle = round_count_waiting(&rounds, front_at(self, number)) ? 0 : idle + 1;
        if (idle == 0 && options->deadline && g_get_monotonic_time() >= options->deadline) {
            console_note(options->console,
                         "The time limit has come, with %u mutants not tried. The next run carries on.",
                         self->standings.total - self->standings.done);
            break;
        }
        if (idle == 0 && !round_hold(&rounds, front_at(self, number), deadline_for(self, &rounds, number), error))
            return FALSE;
    }
    return TRUE;
}

static gboolean try_all(Campaign *self, GError **error) {
    Console *console = self->options.console;
    const Standings *standings = &self->standings;
    if (self->options.confines && !fence_is_available())
        console_note(console,
                     "This kernel has no Landlock, so only a weaker guard keeps mutants from writing to your files.");
    console_note(console, "Trying %u of %u mutants against %u tests.", standings->total,
                 catalog_mutants(self->options.catalog)->len, self->test_count);
    interrupt_catch();
    if (!open_precedents(self, error))
        return FALSE;
    console_progress(console, standings->done, standings->total, standings->survived);
    return hold_rounds(self, error);
}

gboolean campaign_run(Campaign *self, Store *store, GError **error) {
    if (!has_test_that_runs(self))
        return fail(error, EXIT_NO_TESTS,
                    "%s has no test that runs. Check that 'dotnet test' finds and passes some, and that no filter "
                    "leaves them all out.",
                    front_at(self, 0)->rig->tests->name);
    self->standings.store = store;
    open_fronts(self);
    gboolean is_done = store_catalog(self, store, error) && try_all(self, error);
    console_end_progress(self->options.console);
    return close_precedents(self, is_done ? error : NULL) && is_done;
}

gboolean campaign_ignore(Campaign *self, Mutant *mutant, const char *reason, GError **error) {
    mutant->result.status = STATUS_IGNORED;
    mutant->result.reason = reason;
    return standings_store(&self->standings, mutant, error);
}
