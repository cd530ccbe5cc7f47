// The report formats, by the names that --reporter takes.
#pragma once

#include "report/console.h"

// A row fills in only what its reporter does.
typedef struct Reporter {
    const char *name;

    // While mutants are tried. Without one, the console shows its bar.
    ProgressStyle progress;

    // To standard output, before the summary.
    AppendText *append;

    // To <output>/reports/<file_name>.
    const char *file_name;
    gboolean (*write)(const Report *report, const char *path, GError **error);

    // To a server, after every file is written.
    gboolean (*upload)(const Report *report, Console *console, GError **error);
} Reporter;

// Ends with a row whose name is NULL.
extern const Reporter reporters[];

// Ignores letter case. NULL if there is none of that name.
const Reporter *reporter_find(const char *name);
