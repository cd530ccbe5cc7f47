// What the three `pr` commands share: each is one step of a workflow, and works on the repository around it.
#pragma once

#include "base/json_value.h"
#include "cli/options.h"
#include "pr/actions.h"
#include "pr/scopes.h"

typedef struct {
    const PrOptions *options;
    Console *console;
    Actions *actions;
    char *top; // the repository's folder, once pr_step_find_top has succeeded
} PrStep;

// From here to the end of the step, a runner takes nothing that is printed for a workflow command.
PrStep pr_step_begin(const Options *options, Console *console);
void pr_step_end(PrStep *self);

gboolean pr_step_find_top(PrStep *self, GError **error);

// From the scopes file, or else from the solution; `is_derived` tells which.
Scopes *pr_step_load_scopes(PrStep *self, gboolean *is_derived, GError **error);

// The absolute folder that holds a folder for each scope. It needs `top`. The caller frees it.
char *pr_step_output_root(const PrStep *self);

void pr_step_print(const PrStep *self, json_object *value);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PrStep, pr_step_end)
