#include "cli/commands.h"

#include "cli/weaving.h"
#include "run/campaign.h"
#include "weave/equivalence.h"

static gboolean add_suites(Job *job, const Weaving *weaving, Campaign *campaign, GError **error) {
    for (guint i = 0; i < job->plan->suites->len; i++) {
        const Suite *suite = job->plan->suites->pdata[i];
        g_autoptr(GPtrArray) assemblies = weaving_assemblies_of(weaving, suite->targets);
        Rig *rig = rig_new(job->toolchain, suite->project, weaving->site_count, scratch_path(job->scratch), error);
        for (guint j = 0; rig && j < assemblies->len; j++)
            rig_add_assembly(rig, assemblies->pdata[j]);
        if (!rig || !campaign_add_suite(campaign, rig, error))
            return FALSE;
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

gboolean command_run(Job *job, GError **error) {
    const Options *options = job->options;
    g_autoptr(Weaving) weaving = weaving_new(job, error);
    if (!weaving)
        return FALSE;
    g_autoptr(Rebuilder) rebuilder = rebuilder_new(job->adapter, job->catalog);
    CampaignOptions how = {
        job->catalog,          rebuilder, job->console, options->concurrency, options->isolation == ISOLATION_CLONE,
        options->uses_coverage};
    g_autoptr(Campaign) campaign = campaign_new(&how);
    if (!add_suites(job, weaving, campaign, error))
        return FALSE;
    g_autoptr(Store) store = store_open(STORE_FOLDER, job->plan->root, error);
    if (!store || !campaign_run(campaign, store, error))
        return FALSE;
    job_end_phase(job, "mutants");

    const Results *results = ignore_equivalents(job, weaving, campaign, error) ? store_load(store, error) : NULL;
    if (!results)
        return FALSE;
    console_summary(job->console, results);
    gboolean is_written = job_write_reports(job, results, error);
    job_end_phase(job, "report");
    return is_written;
}
