// The command line. One table in options.c drives parsing and help.
#pragma once

#include "filter/filters.h"
#include "run/isolation.h"

typedef enum { COMMAND_RUN, COMMAND_LIST, COMMAND_OPERATORS, COMMAND_HELP, COMMAND_VERSION } Command;

// Strings are borrowed from the arguments, and NULL if not given.
typedef struct {
    Command command;
    const char *entry;
    const char *project, *configuration, *framework;
    const char *settings, *test_filter;
    GPtrArray *mutate;
    Level level;
    FilterOptions ignored;
    GPtrArray *reporters; // Reporters
    const char *output;
    guint concurrency;
    guint verify_count;
    Isolation isolation;
    gboolean uses_coverage, skips_failing_tests, confines;
    gboolean shows_timings;
} Options;

// `arguments` ends with NULL, and starts after the program's name.
Options *options_parse(char *const *arguments, GError **error);
void options_free(Options *self);

// The caller frees it.
char *options_help(void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Options, options_free)
