#include "cli/commands.h"

#include "cli/reporting.h"
#include "report/findings.h"
#include "shard/merge.h"

// A shard's folder may be on another machine. Then the same sources at or above this folder take its place.
static char *local_root(const Results *results) {
    char *folder = g_get_current_dir();
    while (results->file_count > 0 && !g_file_test(results->project_root, G_FILE_TEST_IS_DIR)) {
        g_autofree char *source = g_build_filename(folder, results->files[0].path, NULL);
        if (g_file_test(source, G_FILE_TEST_IS_REGULAR))
            return folder;
        g_autofree char *child = folder;
        folder = g_path_get_dirname(child);
        if (g_str_equal(folder, child))
            break;
    }
    g_free(folder);
    return g_strdup(results->project_root);
}

gboolean command_merge(const Options *options, Console *console, GError **error) {
    g_autoptr(Merge) merge = merge_new(options->arguments, error);
    if (!merge)
        return FALSE;
    Results results = *merge_results(merge);
    g_autofree char *root = local_root(&results);
    results.project_root = root;
    return reporting_deliver(options, console, &results, findings_append_summary, error) &&
           score_check(score_of(&results), &options->thresholds, error);
}
