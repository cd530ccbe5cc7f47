// The report formats, by the names that --reporter takes.
#pragma once

#include "store/results.h"

typedef struct {
    const char *name;
    const char *file_name; // under <output>/reports/
    // `assets` is the folder of files installed beside the program.
    gboolean (*write)(const Results *results, const char *assets, const char *path, GError **error);
} Reporter;

// Ends with a row whose name is NULL.
extern const Reporter reporters[];

// Ignores letter case. NULL if there is none of that name.
const Reporter *reporter_find(const char *name);
