// What GitHub Actions tells a step through its environment, and the files through which the step answers.
#pragma once

#include <glib.h>

// Each is NULL or 0 if it is not known.
typedef struct {
    char *token, *api_address, *repository;
    char *run_link;
    char *workflow; // its path in the repository
    char *base;     // "origin/main"
    char *commit;   // the head of the pull request
    guint pull_request;
    gboolean is_from_fork;
    gboolean obeys_commands; // a runner is reading our output
    char *output_path, *summary_path;
} Actions;

// Takes the tokens and the paths of the runner's files out of the environment, so that no build or test gets them.
Actions *actions_take(void);
void actions_free(Actions *self);

// Appends to one of the runner's files. A NULL path does nothing.
gboolean actions_append(const char *path, const char *text, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Actions, actions_free)
