// What the run of one scope leaves in its folder: the reports, and mutation-summary.json beside them.
#pragma once

#include "base/json_value.h"
#include "report/json_reader.h"
#include "report/score.h"

typedef struct {
    const char *scope;
    GPtrArray *files;  // relative to the scope's source root; none means all
    const char *since; // NULL if all the code in the files was mutated
    double seconds;
} ScopeRun;

typedef struct {
    ScopeRun run;
    const Results *results;
    Score score;
    GPtrArray *actionable; // the ResultMutants that survived or that no test reaches, by file, line and mutator
    char **paths;          // of the results' files, from the top of the repository
    ReadReport *report;
    GStringChunk *texts;
} Evidence;

// Sums up the JSON report that is in `folder`/reports.
gboolean evidence_write_summary(const char *folder, const ScopeRun *run, GError **error);

// `top` is the repository's folder.
Evidence *evidence_read(const char *folder, const char *top, GError **error);
void evidence_free(Evidence *self);

// With two decimals. A score that does not exist is null.
void evidence_set_decimal(json_object *object, const char *key, double number);
void evidence_set_score(json_object *object, const char *key, Score score);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Evidence, evidence_free)
