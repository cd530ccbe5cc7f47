#include "cli/commands.h"

gboolean command_list(Job *job, GError **error) {
    for (guint i = 0; i < job->plan->targets->len; i++) {
        g_autoptr(Survey) survey = job_survey(job, job->plan->targets->pdata[i], error);
        if (!survey)
            return FALSE;
        survey_settle(survey, job->catalog);
    }
    if (!job_close_catalog(job, error))
        return FALSE;
    const Results *results = catalog_results(job->catalog);
    console_list(job->console, results);
    return job_write_reports(job, results, error);
}
