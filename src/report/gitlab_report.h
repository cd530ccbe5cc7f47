// The mutants that the tests miss, as a GitLab Code Quality report.
#pragma once

#include "report/report.h"

gboolean gitlab_report_write(const Report *report, const char *path, GError **error);
