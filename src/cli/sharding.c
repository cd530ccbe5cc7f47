#include "cli/sharding.h"

#include "shard/deal.h"
#include "shard/mark.h"

static const char *keep_and_free(Job *job, char *text) {
    g_autofree char *owned = text;
    return catalog_keep(job->catalog, owned);
}

void sharding_narrow(Job *job) {
    const Options *options = job->options;
    ShardPlace place = options->shard;
    if (place.count == 0)
        return;
    const GPtrArray *mutants = catalog_mutants(job->catalog);
    guint total = mutants->len;
    g_autofree guint *shards = deal_mutants(mutants, place.count);
    g_autofree char *choices =
        g_strdup_printf("%d %d %d %d %u %g", options->uses_coverage, options->skips_failing_tests, options->confines,
                        options->finds_all_killers, options->additional_timeout_ms, options->timeout_ratio);
    job->shard = (ShardMark){place, job->plan ? keep_and_free(job, mark_sources(job->plan)) : "none",
                             job->plan ? keep_and_free(job, mark_settings(job->plan, choices)) : "none",
                             keep_and_free(job, mark_mutants(mutants, shards))};
    g_autofree gboolean *is_kept = g_new(gboolean, total);
    for (guint i = 0; i < total; i++)
        is_kept[i] = shards[i] == place.index;
    catalog_narrow(job->catalog, is_kept);
    console_note(job->console, "Shard %u/%u has %u of the %u mutants.", place.index, place.count,
                 catalog_mutants(job->catalog)->len, total);
}
