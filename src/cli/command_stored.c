// The commands that work from the store, with no build.
#include "cli/commands.h"

#include "apply/applied.h"
#include "base/error.h"
#include "base/json_value.h"
#include "base/paths.h"
#include "cli/reporting.h"
#include "platform/files.h"
#include "report/agent_json.h"
#include "report/findings.h"
#include "store/archive.h"

gboolean command_report(const Options *options, Console *console, GError **error) {
    g_autoptr(LoadedRun) run = archive_load_latest(STORE_FOLDER, error);
    return run && reporting_deliver(options, console, loaded_run_results(run), findings_append_summary, error) &&
           score_check(score_of(loaded_run_results(run)), &options->thresholds, error);
}

gboolean command_show(const Options *options, Console *console, GError **error) {
    g_autoptr(LoadedRun) run = archive_load_mutant(STORE_FOLDER, options->arguments->pdata[0], error);
    if (run)
        reporting_print(options, console, loaded_run_results(run), findings_append_detail);
    return run != NULL;
}

static void tell_of(const Applied *applied, const Options *options, Console *console) {
    g_autofree char *here = files_resolve(".");
    g_autofree char *path = path_relative(applied->path, here);
    if (!options->prints_json) {
        console_note(console,
                     options->undoes ? "Mutant %s is out of %s." : "Mutant %s is in %s until 'allele apply --undo'.",
                     applied->id, path);
        return;
    }
    g_autoptr(json_object) root = json_object_new_object();
    json_set_number(root, "version", AGENT_JSON_VERSION);
    json_set_text(root, "id", applied->id);
    json_set_text(root, "file", path);
    json_object_object_add(root, "applied", json_object_new_boolean(!options->undoes));
    g_autofree char *line = g_strconcat(json_compact(root), "\n", NULL);
    console_print(console, line);
}

static gboolean apply(Applied *applied, const char *id, GError **error) {
    if (!id)
        return fail(error, EXIT_USAGE, "Something is missing. Write 'allele apply ID', or 'allele apply --undo'.");
    g_autoptr(LoadedRun) run = archive_load_mutant(STORE_FOLDER, id, error);
    return run &&
           applied_begin(applied, STORE_FOLDER, loaded_run_results(run), loaded_run_results(run)->mutants, error);
}

gboolean command_apply(const Options *options, Console *console, GError **error) {
    const char *id = options->arguments->len > 0 ? options->arguments->pdata[0] : NULL;
    g_auto(Applied) applied = {0};
    if (!(options->undoes ? applied_undo(&applied, STORE_FOLDER, id, error) : apply(&applied, id, error)))
        return FALSE;
    tell_of(&applied, options, console);
    return TRUE;
}
