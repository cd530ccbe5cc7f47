// The mutants that the tests miss, as SARIF. Each operator is a rule.
#pragma once

#include "report/report.h"

gboolean sarif_report_write(const Report *report, const char *path, GError **error);
