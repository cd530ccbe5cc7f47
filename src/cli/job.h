// The stages that every command shares: build the user's projects, choose among them, and find their mutants.
#pragma once

#include "cli/errand.h"
#include "cli/options.h"
#include "mutate/scope.h"
#include "project/build.h"
#include "project/plan.h"
#include "report/console.h"
#include "since/since.h"
#include "weave/survey.h"
#include "workspace/scratch.h"

typedef struct {
    const Options *options;
    Console *console;
    gint64 began, phase_began;
    Scope *scope;
    Since *since; // NULL without --since
    Filters *filters;
    Toolchain *toolchain;
    Scratch *scratch;
    Adapter *adapter;
    char *entry;
    GPtrArray *test_projects, *more_entries; // paths
    BuildOptions build;
    GPtrArray *projects;
    Digest build_stamp;
    Plan *plan;
    Catalog *catalog;
    ShardMark shard;
    const Errand *errand; // NULL in a plain run
} Job;

// Builds and plans. The catalog is still empty. If --since finds no changed code, nothing is built and `plan` is NULL.
Job *job_new(const Options *options, Console *console, GError **error);
void job_free(Job *self);

// Empties the catalog and lifts the limits of the scope, for another request.
gboolean job_restart(Job *self, GError **error);

// Adds a project's mutants to the catalog.
Survey *job_survey(Job *self, const Project *target, GError **error);

// Closes the catalog. Fails if it has no mutant, except with --since or an errand.
gboolean job_close_catalog(Job *self, GError **error);

// Does what --verify asks for.
gboolean job_verify(Job *self, const Results *results, GError **error);

// Names what has been done since the last call, for --timings.
void job_end_phase(Job *self, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_free)
