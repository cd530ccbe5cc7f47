// What is published about one scope: a job summary, and a check run with its annotations. The caller frees each.
#pragma once

#include "pr/evidence.h"

char *check_run_job_summary(const Evidence *evidence);

// As GitHub's API takes it. `link` may be NULL.
json_object *check_run_new(const Evidence *evidence, const char *commit, const char *link);

// No two have the same message.
json_object *check_run_annotations(const Evidence *evidence);

// The figures that one of our check runs carries for the comment, or NULL if it is someone else's.
json_object *check_run_figures(json_object *self);
