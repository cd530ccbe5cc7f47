// The protocol's results: mutants by file, with paths from the server's folder.
#pragma once

#include "base/json_value.h"
#include "report/report.h"

// {"files": {}}
json_object *mutant_files_new(void);

// The array of a file's mutants, which is added if need be. `path` is absolute, or one of the results.
json_object *mutant_files_add_file(json_object *self, const Report *report, const char *path);

// As a DiscoveredMutant, and as a MutantResult. Tests go by their names, since the editor shows these ids.
json_object *mutant_files_add(json_object *self, const Report *report, const ResultMutant *mutant);
void mutant_files_add_result(json_object *self, const Report *report, const ResultMutant *mutant);
