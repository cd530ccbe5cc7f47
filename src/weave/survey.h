// The mutations of one project under test: proposed, checked by the compiler where in doubt, and put in the catalog.
#pragma once

#include "filter/filters.h"
#include "mutate/scope.h"
#include "weave/candidate.h"

typedef struct {
    const Project *project;
    GPtrArray *sources;
    GArray *files; // FileCandidates
} Survey;

typedef struct {
    const Scope *scope;
    const Filters *filters;
    Level level;
    const char *root;
} SurveyOptions;

// Leaves the project open in the adapter.
Survey *survey_new(Adapter *adapter, const Project *project, const SurveyOptions *options, Catalog *catalog,
                   GError **error);
void survey_free(Survey *self);

// Takes in what has been learnt since: a last resort is needed once the mutants inside it prove not to compile.
gboolean survey_update(Survey *self, Adapter *adapter, GError **error);

// Gives their verdicts to the mutants that are not to be tried.
void survey_settle(const Survey *self, Catalog *catalog);

#define FOR_FILES(name, survey)                                                                                        \
    for (FileCandidates * (name) = (FileCandidates *)(survey)->files->data;                                            \
         (name) && (name) < (FileCandidates *)(survey)->files->data + (survey)->files->len; (name)++)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survey, survey_free)
