// Check runs and comments through GitHub's REST API. Writing the same thing again adds nothing.
#pragma once

#include "net/http.h"

typedef struct GitHub GitHub;

// `repository` is "owner/name".
GitHub *github_new(const char *address, const char *token, const char *repository, Teller teller, GError **error);
void github_free(GitHub *self);

// Creates the check run, or updates the one with its name on its commit. GitHub cannot take annotations back, so only
// those with a new message are added.
gboolean github_put_check(GitHub *self, json_object *check, json_object *annotations, GError **error);

// The latest check runs of a commit.
json_object *github_list_checks(GitHub *self, const char *commit, GError **error);

// Updates the comment that starts with `marker`, or creates it.
gboolean github_put_comment(GitHub *self, guint pull_request, const char *marker, json_object *comment, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GitHub, github_free)
