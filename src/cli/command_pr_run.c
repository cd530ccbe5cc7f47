// Runs one scope as `allele run` would in its working folder, within the scope's budget.
#include "cli/commands.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "base/error.h"
#include "base/glob.h"
#include "cli/command_line.h"
#include "cli/command_table.h"
#include "cli/config_file.h"
#include "cli/pr_step.h"
#include "platform/files.h"
#include "platform/time_cap.h"
#include "pr/evidence.h"
#include "pr/inner_path.h"

// The plan decides these, whatever the working folder's configuration file says.
static const char planned_keys[] = "since.enabled since.target report-file-name";

static const PrScope *find_scope(const Scopes *scopes, const char *name, GError **error) {
    const PrScope *scope = name ? scopes_find(scopes, name) : NULL;
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; !scope && i < scopes->scopes->len; i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", ((const PrScope *)scopes->scopes->pdata[i])->name);
    if (!scope && name)
        fail(error, EXIT_USAGE, "There is no scope '%s'. Give --scope one of: %s.", name, names->str);
    else if (!scope)
        fail(error, EXIT_USAGE, "Name a scope with --scope. There are: %s.", names->str);
    return scope;
}

static gboolean add_file(GPtrArray *files, const char *path, GError **error) {
    char *tidy = inner_path_tidy(path);
    if (!tidy)
        return fail(error, EXIT_USAGE, "--files has %s. Give paths from the scope's source root.", path);
    g_ptr_array_add(files, tidy);
    return TRUE;
}

// A value is one path, or the JSON list that the plan gave.
static gboolean add_files(GPtrArray *files, const char *value, GError **error) {
    g_autoptr(json_object) list = *value == '[' && g_str_has_suffix(value, "]") ? json_tokener_parse(value) : NULL;
    if (!list)
        return add_file(files, value, error);
    for (gsize i = 0; i < json_length(list); i++) {
        json_object *item = json_object_array_get_idx(list, i);
        if (!json_object_is_type(item, json_type_string))
            return fail(error, EXIT_USAGE, "--files takes a path, or a JSON list of paths. Its list has other things.");
        if (!add_file(files, json_object_get_string(item), error))
            return FALSE;
    }
    return TRUE;
}

static GPtrArray *read_files(const GPtrArray *values, guint most, GError **error) {
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < values->len; i++)
        if (!add_files(files, values->pdata[i], error))
            return NULL;
    if (files->len <= most)
        return g_steal_pointer(&files);
    fail(error, EXIT_USAGE, "--files has %u files, and a scope may have %u. Give fewer, or raise maxFilesPerScope.",
         files->len, most);
    return NULL;
}

static void add_flag(GPtrArray *words, const char *flag, const char *value) {
    if (value)
        g_ptr_array_add(words, g_strconcat(flag, "=", value, NULL));
}

static Options *parse_run(const Scopes *scopes, const PrScope *scope, const char *since, const char *folder,
                          GError **error) {
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(words, g_strdup("run"));
    for (guint i = 0; i < scopes->flags->len; i++)
        g_ptr_array_add(words, g_strdup(scopes->flags->pdata[i]));
    for (guint i = 0; i < scope->test_projects->len; i++)
        add_flag(words, "--test-project", scope->test_projects->pdata[i]);
    add_flag(words, "--project", scope->project);
    add_flag(words, "--since", since);
    add_flag(words, "--output", folder);
    add_flag(words, "--reporter", "json");
    add_flag(words, "--reporter", "markdown");
    g_ptr_array_add(words, NULL);
    return command_line_parse((char **)words->pdata, error);
}

// What the configuration file leaves out stays out.
static void limit_to_files(Options *options, const PrStep *step, const PrScope *scope, const GPtrArray *files) {
    for (guint i = options->mutate->len; files->len > 0 && i-- > 0;)
        if (*(const char *)options->mutate->pdata[i] != '!')
            g_ptr_array_remove_index(options->mutate, i);
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *path = g_build_filename(step->top, scope->source_root, files->pdata[i], NULL);
        g_autofree char *glob = glob_escape(path);
        g_ptr_array_add(options->mutate, (gpointer)options_keep(options, glob));
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
            console_note(step->console, "There is no file %s.", path);
    }
}

static gboolean enter(const PrStep *step, const PrScope *scope, const char *output, GError **error) {
    g_autofree char *folder = g_build_filename(step->top, scope->working_folder, NULL);
    if (files_inspect(output).kind != FILE_ABSENT)
        return fail(error, EXIT_USAGE, "%s is there from an earlier run. Delete it, or give another --output.", output);
    if (g_chdir(folder) != 0)
        return fail(error, EXIT_NO_PROJECT, "Cannot enter %s: %s. Check the scope's workingDirectory.", folder,
                    g_strerror(errno));
    g_setenv("PWD", folder, TRUE);
    return TRUE;
}

static gboolean run_capped(const Options *options, Console *console, guint minutes, GError **error) {
    g_autofree char *message = g_strdup_printf(
        "The scope has used up its %u min. Raise timeoutMinutes, or lower maxFilesPerScope, in the scopes file.",
        minutes);
    time_cap_start(minutes * 60, message, EXIT_TIME_CAP);
    g_autoptr(Job) job = job_new(options, console, error);
    gboolean is_done = job && command_run(job, error);
    if (!time_cap_stop())
        return is_done;
    g_clear_error(error);
    return fail(error, EXIT_TIME_CAP, "%s", message);
}

static gboolean run_scope(const PrStep *step, const Scopes *scopes, const PrScope *scope, ScopeRun *run,
                          const char *output, GError **error) {
    gint64 began = g_get_monotonic_time();
    g_autoptr(Options) options = parse_run(scopes, scope, run->since, output, error);
    if (!options || !enter(step, scope, output, error))
        return FALSE;
    Command command = *options->command;
    command.unread_keys = planned_keys;
    options->command = &command;
    if (!config_file_apply(options, "", error) || !options_check(options, error))
        return FALSE;
    if (options->config_file)
        console_note(step->console, "Using %s.", options->config_file);
    limit_to_files(options, step, scope, run->files);

    // A score that is too low is still evidence.
    g_autoptr(GError) outcome = NULL;
    if (run_capped(options, step->console, scopes->limits.timeout_minutes, &outcome) ||
        error_exit_code(outcome) == EXIT_LOW_SCORE) {
        run->seconds = (double)(g_get_monotonic_time() - began) / G_TIME_SPAN_SECOND;
        if (!evidence_write_summary(output, run, error))
            return FALSE;
    }
    if (!outcome)
        return TRUE;
    if (error_exit_code(outcome) == EXIT_NO_MUTANTS && run->files->len > 0)
        return fail(error, EXIT_NO_MUTANTS,
                    "The files of this scope hold no mutant. Check --files, or the scope's priorityFiles.");
    g_propagate_error(error, g_steal_pointer(&outcome));
    return FALSE;
}

gboolean command_pr_run(const Options *options, Console *console, GError **error) {
    g_auto(PrStep) step = pr_step_begin(options, console);
    gboolean is_derived = FALSE;
    g_autoptr(Scopes) scopes = pr_step_load_scopes(&step, &is_derived, error);
    const PrScope *scope = scopes ? find_scope(scopes, options->pr.scope, error) : NULL;
    g_autoptr(GPtrArray) files = scope ? read_files(options->pr.files, scopes->limits.most_files, error) : NULL;
    if (!files)
        return FALSE;
    g_autofree char *root = pr_step_output_root(&step);
    g_autofree char *output = g_build_filename(root, scope->name, NULL);
    return run_scope(&step, scopes, scope, &(ScopeRun){scope->name, files, options->pr.since, 0}, output, error);
}
