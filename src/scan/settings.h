// The MSBuild properties that steer a scan. A value that cannot be read means the default.
#pragma once

#include "project/project.h"

typedef struct {
    gboolean is_enabled, verifies_compilation, reports_trivial, mutates_patterns;
    guint most_per_member;
    guint frameworks; // those whose tests get diagnostics, as bits of Framework.bit
} ScanSettings;

// Ends with NULL.
extern const char *const scan_property_names[];

ScanSettings scan_settings_of(const Project *project);
