#include "report/gitlab_report.h"

#include "base/json_value.h"
#include "base/paths.h"
#include "base/repository.h"
#include "report/mutant_text.h"
#include "report/report_file.h"

// GitLab takes paths from the top of the repository.
static json_object *finding_of(const Results *results, const ResultMutant *mutant, const char *repository) {
    g_autofree char *description = mutant_text_finding(mutant);
    g_autofree char *file = g_canonicalize_filename(results->files[mutant->file].path, results->project_root);
    g_autofree char *path = path_relative(file, repository);
    json_object *finding = json_object_new_object();
    json_set_text(finding, "description", description);
    json_set_text(finding, "check_name", mutant->name);
    json_set_text(finding, "fingerprint", mutant->id);
    json_set_text(finding, "severity", mutant->status == STATUS_SURVIVED ? "major" : "minor");
    json_object *location = json_add_object(finding, "location");
    json_set_text(location, "path", path);
    json_set_number(json_add_object(location, "lines"), "begin", mutant->start.line);
    return finding;
}

gboolean gitlab_report_write(const Report *report, const char *path, GError **error) {
    const Results *results = report->results;
    g_autofree char *repository = repository_around(results->project_root);
    g_autoptr(json_object) findings = json_object_new_array();
    for (const ResultMutant *mutant = results->mutants; mutant < results->mutants + results->mutant_count; mutant++)
        if (mutant->status == STATUS_SURVIVED || mutant->status == STATUS_NO_COVERAGE)
            json_object_array_add(findings, finding_of(results, mutant, repository));
    return report_file_write(path, json_compact(findings), error);
}
