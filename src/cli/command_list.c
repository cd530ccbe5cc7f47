#include "cli/commands.h"

#include "cli/reporting.h"
#include "report/findings.h"

gboolean command_list(Job *job, GError **error) {
    for (guint i = 0; job->plan && i < job->plan->targets->len; i++) {
        g_autoptr(Survey) survey = job_survey(job, job->plan->targets->pdata[i], error);
        if (!survey)
            return FALSE;
        survey_settle(survey, job->catalog);
    }
    if (!job_close_catalog(job, error))
        return FALSE;
    return reporting_deliver(job->options, job->console, catalog_results(job->catalog), findings_append_list, error);
}
