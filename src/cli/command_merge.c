#include "cli/commands.h"

#include "cli/reporting.h"
#include "report/findings.h"
#include "shard/merge.h"

gboolean command_merge(const Options *options, Console *console, GError **error) {
    g_autoptr(Merge) merge = merge_new(options->arguments, error);
    return merge && reporting_deliver(options, console, merge_results(merge), findings_append_summary, error) &&
           score_check(score_of(merge_results(merge)), &options->thresholds, error);
}
