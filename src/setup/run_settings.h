// What allele itself needs of a .runsettings file. The test adapters read the rest.
#pragma once

#include <glib.h>

typedef struct {
    GPtrArray *variables; // NAME=VALUE
    GPtrArray *xunit;     // the xUnit section, as NAME=VALUE
    char *filter;         // may be NULL
} RunSettings;

RunSettings *run_settings_load(const char *path, GError **error);
void run_settings_free(RunSettings *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(RunSettings, run_settings_free)
