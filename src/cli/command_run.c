#include "cli/commands.h"

#include "base/paths.h"
#include "platform/files.h"
#include "report/reporters.h"
#include "run/campaign.h"
#include "weave/weave.h"

#define STORE_FOLDER ".allele"

// Where the woven assembly of a target lies. The caller frees it.
static char *woven_path(const Job *job, const Project *target) {
    guint number = 0;
    g_ptr_array_find(job->plan->targets, target, &number);
    g_autofree char *name = g_path_get_basename(target->assembly);
    return g_strdup_printf("%s/woven-%u/%s", scratch_path(job->scratch), number, name);
}

static gboolean weave_targets(Job *job, guint *site_count, GError **error) {
    g_autofree char *switch_runtime = toolchain_read_asset(job->toolchain, "Switches.cs", error);
    for (guint i = 0; switch_runtime && i < job->plan->targets->len; i++) {
        g_autofree char *path = woven_path(job, job->plan->targets->pdata[i]);
        g_autofree char *folder = g_path_get_dirname(path);
        g_autoptr(Survey) survey = job_survey(job, job->plan->targets->pdata[i], error);
        if (!survey || !files_make_folder(folder, error) ||
            (survey->files->len && !weave_project(job->adapter, survey, switch_runtime, path, site_count, error)))
            return FALSE;
        survey_settle(survey, job->catalog);
        job_end_phase(job, "weave");
    }
    g_clear_pointer(&job->adapter, adapter_free);
    return switch_runtime && job_close_catalog(job, error);
}

static gboolean add_suites(Job *job, Campaign *campaign, guint site_count, GError **error) {
    for (guint i = 0; i < job->plan->suites->len; i++) {
        const Suite *suite = job->plan->suites->pdata[i];
        Rig *rig = rig_new(job->toolchain, suite->project, site_count, scratch_path(job->scratch), error);
        for (guint j = 0; rig && j < suite->targets->len; j++) {
            g_autofree char *path = woven_path(job, suite->targets->pdata[j]);
            if (g_file_test(path, G_FILE_TEST_EXISTS))
                rig_add_assembly(rig, path);
        }
        if (!rig || !campaign_add_suite(campaign, rig, error))
            return FALSE;
    }
    job_end_phase(job, "baseline");
    return TRUE;
}

static gboolean write_reports(Job *job, const Results *results, GError **error) {
    const Options *options = job->options;
    for (guint i = 0; i < options->reporters->len; i++) {
        const Reporter *reporter = options->reporters->pdata[i];
        g_autofree char *path =
            g_build_filename(options->output ? options->output : STORE_FOLDER, "reports", reporter->file_name, NULL);
        if (!reporter->write(results, job->toolchain->assets, path, error))
            return FALSE;
        console_note(job->console, "Wrote %s.", path);
    }
    return TRUE;
}

gboolean command_run(Job *job, GError **error) {
    const Options *options = job->options;
    guint site_count = 0;
    if (!weave_targets(job, &site_count, error))
        return FALSE;
    CampaignOptions how = {job->catalog, job->console, options->concurrency, options->isolation == ISOLATION_CLONE,
                           options->uses_coverage};
    g_autoptr(Campaign) campaign = campaign_new(&how);
    if (!add_suites(job, campaign, site_count, error))
        return FALSE;
    g_autoptr(Store) store = store_open(STORE_FOLDER, job->plan->root, error);
    if (!store || !campaign_run(campaign, store, error))
        return FALSE;
    job_end_phase(job, "mutants");

    const Results *results = store_load(store, error);
    if (!results)
        return FALSE;
    console_summary(job->console, results);
    gboolean is_written = write_reports(job, results, error);
    job_end_phase(job, "report");
    return is_written;
}
