#include "cli/commands.h"

#include "base/error.h"
#include "cli/command_line.h"
#include "cli/pr_step.h"
#include "pr/choice_text.h"
#include "pr/priorities.h"
#include "setup/text_file.h"

static GArray *read_touches(const PrStep *step, GError **error) {
    const PrOptions *options = step->options;
    const char *base = options->since ? options->since : step->actions->base;
    if (!options->changes_file)
        return touches_from_git(step->top, base ? base : "origin/main", options->head ? options->head : "HEAD", error);
    g_autoptr(GError) cause = NULL;
    g_autofree char *text = text_file_read(options->changes_file, &cause);
    if (!text)
        fail(error, EXIT_USAGE, "Cannot read the changes: %s. Check --changes.", cause->message);
    return text ? touches_parse(text, options->changes_file, error) : NULL;
}

// Otherwise each scope would fail by itself, a checkout later.
static gboolean check_defaults(const Scopes *scopes, GError **error) {
    g_autoptr(GPtrArray) words = g_ptr_array_copy(scopes->flags, NULL, NULL);
    g_ptr_array_insert(words, 0, "run");
    g_ptr_array_add(words, NULL);
    g_autoptr(Options) options = command_line_parse((char **)words->pdata, error);
    if (options && options_check(options, error))
        return TRUE;
    g_prefix_error(error, "In the defaults of the scopes file: ");
    return FALSE;
}

gboolean command_pr_plan(const Options *options, Console *console, GError **error) {
    g_auto(PrStep) step = pr_step_begin(options, console);
    gboolean is_derived = FALSE;
    g_autoptr(Scopes) scopes = pr_step_load_scopes(&step, &is_derived, error);
    g_autoptr(GArray) touches = scopes && check_defaults(scopes, error) ? read_touches(&step, error) : NULL;
    if (!touches || (is_derived && !priorities_assign(scopes, touches, step.top, error)))
        return FALSE;
    g_autoptr(Choice) choice = choice_new(scopes, touches, step.top, step.actions->workflow);
    g_autoptr(json_object) json = choice_json(choice);
    g_autofree char *outputs = choice_outputs(choice, &scopes->limits);
    g_autofree char *summary = choice_summary(choice, &scopes->limits);
    pr_step_print(&step, json);
    return actions_append(step.actions->output_path, outputs, error) &&
           actions_append(step.actions->summary_path, summary, error);
}
