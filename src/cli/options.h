// What the user asked for. The rows of option_table.c fill it.
#pragma once

#include "filter/filters.h"
#include "report/dashboard.h"
#include "report/score.h"
#include "run/isolation.h"

typedef struct Command Command;

// Those of the three `pr` commands.
typedef struct {
    const char *scopes_file, *solution, *changes_file;
    const char *since, *head;
    const char *scope, *output;
    GPtrArray *files;
    guint pull_request, selected_count, omitted_count, most_files;
    gboolean is_dry;
} PrOptions;

// It owns its strings, which are NULL if not given. The field of a list is never NULL.
typedef struct {
    const Command *command;
    char *const *words;   // the command line, borrowed
    GPtrArray *arguments; // the words that follow no flag
    GHashTable *given;    // for each row that the user set, its values as text
    GStringChunk *texts;

    const char *config_file;
    const char *solution;
    GPtrArray *test_projects;
    const char *project, *configuration, *framework;
    const char *settings, *test_filter;
    GPtrArray *mutate;
    const char *since; // follows from the next three
    const char *since_flag, *since_target;
    gboolean has_since_section;
    GPtrArray *unchanged; // globs
    Level level;
    FilterOptions ignored;
    GPtrArray *reporters;          // Reporters
    const struct Reporter *opened; // by --open-report
    gboolean prints_json, undoes;
    GPtrArray *mutant_ids;
    gboolean retries_survivors, empties_bodies, finds_all_killers;
    const char *address;
    guint port;
    const char *output;
    Thresholds thresholds;
    DashboardOptions dashboard;
    ShardPlace shard;
    PrOptions pr;
    const char *report_name;
    guint concurrency;
    guint additional_timeout_ms;
    gdouble timeout_ratio;
    guint verify_count;
    Isolation isolation;
    gboolean uses_coverage, skips_failing_tests, confines;
    gboolean ignores_cache;
    guint time_limit_seconds; // 0 for none
    gboolean writes_manifest, checks_manifest, stops_at_manifest;
    gboolean shows_timings;
    gboolean has_baseline, has_remote_baseline;
} Options;

// The defaults.
Options *options_new(void);
void options_free(Options *self);

// Whether the user set the option of this flag or key.
gboolean options_has(const Options *self, const char *name);

// A copy that lasts as long as the options.
const char *options_keep(Options *self, const char *text);

// Whether only some mutants of an earlier run are to be tried.
gboolean options_retry(const Options *self);

// Refuses values that contradict each other.
gboolean options_check(const Options *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Options, options_free)
