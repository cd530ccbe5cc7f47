// The one comment that sums up a pull request's scopes.
#pragma once

#include "base/json_value.h"

#define COMMENT_MARKER "<!-- allele-mutation-summary -->"

// The counts are those that `allele pr plan` gave.
typedef struct {
    const char *commit;
    const char *link; // to the workflow's run; may be NULL
    guint selected_count, omitted_count, most_files;
} CommentFacts;

// As GitHub's API takes it, from the commit's check runs. Fails unless there is one of ours for each selected scope.
json_object *comment_new(json_object *check_runs, const CommentFacts *facts, GError **error);
