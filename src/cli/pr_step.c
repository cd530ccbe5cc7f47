#include "cli/pr_step.h"

#include "git/git.h"
#include "pr/scopes_file.h"
#include "pr/solution_scopes.h"

// The runner starts each step with commands on again, so the word that would resume them is never needed.
PrStep pr_step_begin(const Options *options, Console *console) {
    PrStep self = {&options->pr, console, actions_take(), NULL};
    g_autofree char *word = g_uuid_string_random();
    if (self.actions->obeys_commands)
        console_note(console, "::stop-commands::%s", word);
    return self;
}

void pr_step_end(PrStep *self) {
    actions_free(self->actions);
    g_free(self->top);
}

gboolean pr_step_find_top(PrStep *self, GError **error) {
    return self->top || (self->top = git_top(".", error));
}

Scopes *pr_step_load_scopes(PrStep *self, gboolean *is_derived, GError **error) {
    if (!pr_step_find_top(self, error))
        return NULL;
    g_autofree char *usual = g_build_filename(self->top, USUAL_SCOPES_FILE, NULL);
    const PrOptions *options = self->options;
    *is_derived = !options->scopes_file && (options->solution || !g_file_test(usual, G_FILE_TEST_EXISTS));
    if (*is_derived)
        return solution_scopes_new(self->top, options->solution, self->console, error);
    return scopes_file_read(options->scopes_file ? options->scopes_file : usual, self->top, error);
}

char *pr_step_output_root(const PrStep *self) {
    const char *given = self->options->output;
    return given ? g_canonicalize_filename(given, NULL) : g_build_filename(self->top, "artifacts", "mutation", NULL);
}

void pr_step_print(const PrStep *self, json_object *value) {
    g_autoptr(GString) text = g_string_new(json_compact(value));
    console_print(self->console, g_string_append_c(text, '\n')->str);
}
