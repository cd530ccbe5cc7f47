#include "cli/trying.h"

#include "base/interrupt.h"
#include "campaign/campaign.h"
#include "cli/conclusion.h"
#include "cli/premises.h"
#include "cli/reporting.h"
#include "cli/scouting.h"
#include "cli/sharding.h"
#include "cli/weaving.h"
#include "weave/equivalence.h"

static gboolean add_suites(Job *job, const Weaving *weaving, Campaign *campaign, GError **error) {
    for (guint i = 0; i < job->plan->suites->len; i++) {
        const Suite *suite = job->plan->suites->pdata[i];
        Rig *rig = weaving_rig_for(weaving, job, suite, error);
        const Baseline *baseline = rig ? campaign_add_suite(campaign, rig, error) : NULL;
        if (!baseline)
            return FALSE;
        if (job->since)
            since_add_baseline(job->since, suite->project, baseline);
    }
    job_end_phase(job, "baseline");
    return TRUE;
}

// A survivor is equivalent only if it is so in every project that compiles it.
static gboolean ignore_equivalents(Job *job, const Weaving *weaving, Campaign *campaign, GError **error) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    for (guint i = 0; i < weaving->surveys->len; i++)
        if (!equivalence_find(job->adapter, weaving->surveys->pdata[i], found, error))
            return FALSE;
    g_autofree guint *counts = g_new0(guint, catalog_mutants(job->catalog)->len);
    for (guint i = 0; i < found->len; i++) {
        Mutant *mutant = found->pdata[i];
        if (++counts[mutant->index] == mutant->holders->len &&
            !campaign_ignore(campaign, mutant, "It compiles to the same code as the original.", error))
            return FALSE;
    }
    job_end_phase(job, "equivalents");
    return TRUE;
}

// One flag for each mutant, for catalog_narrow. NULL if the errand wants none.
static gboolean *choose_for_errand(const Job *job) {
    const Results *found = catalog_results(job->catalog);
    g_autofree gboolean *is_wanted = g_new(gboolean, found->mutant_count);
    gboolean has_any = FALSE;
    for (guint i = 0; i < found->mutant_count; i++)
        has_any |= is_wanted[i] = job->errand->wants(job->errand->data, found, &found->mutants[i]);
    return has_any ? g_steal_pointer(&is_wanted) : NULL;
}

typedef struct {
    const Errand *errand;
    Store *store;
    const Results *known; // loaded for the first verdict
} Relay;

static gboolean relay_verdict(gpointer data, const ResultMutant *verdict, GError **error) {
    Relay *self = data;
    self->known = self->known ? self->known : store_load(self->store, error);
    return self->known && self->errand->hear(self->errand->data, self->known, verdict, error);
}

gboolean trying_run(Job *job, GError **error) {
    const Options *options = job->options;
    const Errand *errand = job->errand;
    g_autoptr(Weaving) weaving = scouting_widen_scope(job, error) ? weaving_new(job, error) : NULL;
    if (!weaving)
        return FALSE;
    g_autofree gboolean *is_wanted = errand ? choose_for_errand(job) : NULL;
    if (errand && !is_wanted)
        return errand->conclude(errand->data, &(Results){.project_root = job->plan->root}, error);
    if (catalog_mutants(job->catalog)->len == 0)
        return conclusion_draw_empty(job, error);
    g_autoptr(Rebuilder) rebuilder = rebuilder_new(job->adapter, job->catalog);
    Relay relay = {.errand = errand};
    g_autoptr(Premises) premises = errand ? NULL : premises_new(job, weaving);
    gint64 limit_us = options->time_limit_seconds * G_TIME_SPAN_SECOND;
    CampaignOptions how = {job->catalog,
                           rebuilder,
                           job->console,
                           options->concurrency,
                           options->isolation,
                           options->uses_coverage,
                           options->skips_failing_tests,
                           options->confines,
                           options->additional_timeout_ms,
                           options->timeout_ratio,
                           .premises = premises,
                           .reuses = !options->ignores_cache,
                           .deadline = limit_us ? job->began + limit_us : 0,
                           .finds_all_killers = options->finds_all_killers,
                           .hear = errand && errand->hear ? relay_verdict : NULL,
                           .hearer = &relay};
    g_autoptr(Campaign) campaign = campaign_new(&how);
    if (!add_suites(job, weaving, campaign, error))
        return FALSE;
    // Not before: how far a test is trusted depends on all the code that it reaches.
    if (errand)
        catalog_narrow(job->catalog, is_wanted);
    if (job->since)
        since_narrow(job->since, job->catalog);
    sharding_narrow(job);
    g_autofree char *own_folder = g_build_filename(scratch_path(job->scratch), "store", NULL);
    g_autoptr(Store) store = relay.store = store_open(errand ? own_folder : STORE_FOLDER, job->plan->root, error);
    if (!store)
        return FALSE;
    if (store_damaged_path(store))
        console_note(job->console, "The result store was damaged, and is now %s. Every mutant is tried anew.",
                     store_damaged_path(store));
    if (!campaign_run(campaign, store, error)) {
        if (interrupt_is_pending())
            conclusion_draw(job, store, NULL);
        return FALSE;
    }
    job_end_phase(job, "mutants");
    return ignore_equivalents(job, weaving, campaign, error) && conclusion_draw(job, store, error);
}
