// The reach of --since: the mutants on changed lines, and those that changed tests reach.
#pragma once

#include "mutate/catalog.h"
#include "mutate/scope.h"
#include "project/plan.h"
#include "run/baseline.h"

typedef struct Since Since;

// Asks git, which needs no build. Files that match a glob in `unchanged` count as such.
Since *since_new(const char *folder, const char *revision, const GPtrArray *unchanged, GError **error);
void since_free(Since *self);

// Whether any C# file has changed.
gboolean since_has_code(const Since *self);

// Limits the scope to the changed lines of the projects under test.
gboolean since_focus(Since *self, const Plan *plan, Scope *scope, GError **error);

// Finds the edits of each suite. It uses the adapter only if one of their files has changed.
gboolean since_read_tests(Since *self, const Plan *plan, Adapter *adapter, GError **error);

gboolean since_has_tests(const Since *self, const Project *tests);

// The changed ones among the tests of a suite.
Selection *since_select_tests(const Since *self, const Project *tests, const Roster *roster);

// Notes a member that a changed test runs.
void since_add_reached(Since *self, const char *path, LineRange lines);

// Notes the sites that the changed tests of a suite reach.
void since_add_baseline(Since *self, const Project *tests, const Baseline *baseline);

// Drops the mutants that were woven only in case a changed test reaches them, if none does.
void since_narrow(const Since *self, Catalog *catalog);
