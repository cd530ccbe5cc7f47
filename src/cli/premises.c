#include "cli/premises.h"

#include "base/repository.h"
#include "cli/reporting.h"
#include "platform/files.h"
#include "weave/probes.h"

static gboolean *mark_probes(const Weaving *weaving) {
    gboolean *is_probe = g_new0(gboolean, weaving->site_count);
    for (guint i = 0; i < weaving->surveys->len; i++)
        FOR_FILES(file, (const Survey *)weaving->surveys->pdata[i])
            for (guint j = 0; file->probes && j < file->probes->len; j++)
                is_probe[g_array_index(file->probes, MemberProbe, j).site] = TRUE;
    return is_probe;
}

// Whoever asks for another isolation, or for one test at a time, doubts the verdicts so far.
static char *spell_choices(const Options *options) {
    return g_strdup_printf("%d %d %d %d %u %g", options->uses_coverage, options->confines, options->isolation,
                           options->concurrency == 1, options->additional_timeout_ms, options->timeout_ratio);
}

Premises *premises_new(const Job *job, const Weaving *weaving) {
    const Options *options = job->options;
    g_autofree char *repository = repository_around(job->plan->root);
    g_autofree char *reports = g_build_filename(options->output ? options->output : STORE_FOLDER, "reports", NULL);
    Premises self = {
        file_digests_new(repository), job->projects,        job->plan->root,  files_resolve(reports),
        spell_choices(options),       mark_probes(weaving), job->build_stamp, catalog_results(job->catalog)};
    return g_memdup2(&self, sizeof self);
}

void premises_free(Premises *self) {
    file_digests_free(self->files);
    g_free(self->reports);
    g_free(self->choices);
    g_free(self->is_probe);
    g_free(self);
}
