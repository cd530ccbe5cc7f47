// Chooses, among the built projects, the test suites to run and the projects to mutate.
#pragma once

#include "project/project.h"

typedef struct {
    const Project *project;
    GPtrArray *targets;  // the Projects under test that it loads, or that generate its code
    gboolean had_choice; // it was built for other frameworks too
} Suite;

typedef struct {
    GPtrArray *suites;
    GPtrArray *targets; // Projects, each once
    char *root;         // the deepest folder that holds the entry and all of these
} Plan;

typedef struct {
    const char *entry;
    const char *framework;  // may be NULL
    const char *project;    // the name or path of the one project to mutate, or a part of several; may be NULL
    const GPtrArray *tests; // the paths of the only test projects to run; may be NULL or empty
    const char *folder;     // where allele runs; may be NULL. See choose_by_folder
} PlanOptions;

// Borrows the projects.
Plan *plan_new(const GPtrArray *projects, const PlanOptions *options, GError **error);
void plan_free(Plan *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)
