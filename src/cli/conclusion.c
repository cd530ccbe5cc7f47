#include "cli/conclusion.h"

#include "cli/reporting.h"
#include "cli/sharding.h"
#include "report/findings.h"

gboolean conclusion_draw(Job *job, Store *store, GError **error) {
    const Results *results = store_load(store, error);
    if (!results)
        return FALSE;
    if (job->errand)
        return job->errand->conclude(job->errand->data, results, error);
    Results marked = *results;
    marked.shard = job->shard.place.count ? &job->shard : NULL;
    gboolean is_written = reporting_deliver(job->options, job->console, &marked, findings_append_summary, error);
    job_end_phase(job, "report");
    return is_written && job_verify(job, results, error) &&
           (marked.shard || score_check(score_of(results), &job->options->thresholds, error));
}

gboolean conclusion_draw_empty(Job *job, GError **error) {
    if (job->plan)
        console_note(job->console, "What has changed since %s holds nothing to mutate.", job->options->since);
    sharding_narrow(job);
    Results marked = *catalog_results(job->catalog);
    marked.shard = job->shard.place.count ? &job->shard : NULL;
    return reporting_deliver(job->options, job->console, &marked, NULL, error);
}
