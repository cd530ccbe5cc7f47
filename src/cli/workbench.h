// The job that the server keeps between requests, with its build and its warm compiler.
#pragma once

#include "cli/job.h"

typedef struct Workbench Workbench;

// `words` is the server's command line. It is borrowed, and builds nothing yet.
Workbench *workbench_new(const GPtrArray *words, Console *console);
void workbench_free(Workbench *self);

// `path` is NULL for the usual configuration file.
gboolean workbench_configure(Workbench *self, const char *path, GError **error);

// A job for the files as they are now, with an empty catalog. It lasts until workbench_finish.
Job *workbench_begin(Workbench *self, GError **error);

// Frees and deletes all that the request has made. `failure` may be NULL.
void workbench_finish(Workbench *self, const GError *failure);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workbench, workbench_free)
