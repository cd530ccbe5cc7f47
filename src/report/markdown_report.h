// The score of each file and of the whole run, as a Markdown table.
#pragma once

#include "report/report.h"

void markdown_report_append(GString *out, const Results *results);

// The table without the rows of the files.
void markdown_report_append_totals(GString *out, const Results *results);

// "87.50%" or "N/A". The caller frees it.
char *markdown_report_score(Score score);

gboolean markdown_report_write(const Report *report, const char *path, GError **error);
