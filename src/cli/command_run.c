#include "cli/commands.h"

#include "apply/applied.h"
#include "cli/conclusion.h"
#include "cli/recording.h"
#include "cli/reporting.h"
#include "cli/retry.h"
#include "cli/trying.h"

gboolean command_run_errand(Job *job, const Errand *errand, GError **error) {
    job->errand = errand;
    gboolean ok = trying_run(job, error);
    job->errand = NULL;
    return ok;
}

gboolean command_run(Job *job, GError **error) {
    reporting_prepare(job->options, job->console);
    g_auto(Applied) applied = {0};
    if (applied_find(&applied, STORE_FOLDER))
        console_note(job->console, "Mutant %s is still in %s. 'allele apply --undo' takes it out.", applied.id,
                     applied.path);
    if (!job->plan)
        return conclusion_draw_empty(job, error);
    if ((job->options->writes_manifest || job->options->stops_at_manifest) && !recording_write_manifests(job, error))
        return FALSE;
    if (job->options->stops_at_manifest)
        return TRUE;
    return options_retry(job->options) ? retry_run(job, error) : trying_run(job, error);
}
