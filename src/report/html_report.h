// The results and their viewer in one page that needs no network.
#pragma once

#include "report/report.h"

gboolean html_report_write(const Report *report, const char *path, GError **error);
