// A mutant's code and place as text. The caller frees each.
#pragma once

#include "report/report.h"

char *mutant_text_original(const Results *results, const ResultMutant *mutant);

// A path of the results, from the report's folder.
char *mutant_text_path(const Report *report, const char *path);

// The edit as a unified diff.
char *mutant_text_diff(const Report *report, const ResultMutant *mutant);

// For a tool that lists findings: "No test notices mutant ...". NULL unless it survived or was not covered.
char *mutant_text_finding(const ResultMutant *mutant);
