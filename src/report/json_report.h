// The results in the mutation-testing-elements report schema.
#pragma once

#include "report/report.h"
#include "report/report_file.h"

typedef enum {
    JSON_ALONE,
    JSON_IN_HTML, // has no '<', so nothing in it can end a script element
} JsonSetting;

void json_report_put(const Report *report, JsonSetting setting, ReportFile *file);

gboolean json_report_write(const Report *report, const char *path, GError **error);
