// Writes the HTML report. The results go into a data block, which the browser parses as JSON and never runs.
#include "report/html_report.h"

#include "base/error.h"
#include "report/json_report.h"

static const char before_viewer[] = "<!DOCTYPE html>\n"
                                    "<html lang=\"en\">\n"
                                    "<head>\n"
                                    "<meta charset=\"utf-8\">\n"
                                    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                                    "<link rel=\"icon\" href=\"data:,\">\n"
                                    "<title>allele</title>\n"
                                    "<!-- The viewer is mutation-testing-elements, under the Apache License 2.0. -->\n"
                                    "<script>\n";

static const char before_results[] = "\n</script>\n"
                                     "</head>\n"
                                     "<body>\n"
                                     "<noscript>This report needs JavaScript.</noscript>\n"
                                     "<mutation-test-report-app title-postfix=\"allele\"></mutation-test-report-app>\n"
                                     "<script id=\"results\" type=\"application/json\">\n";

static const char after_results[] =
    "</script>\n"
    "<script>\n"
    "const app = document.querySelector('mutation-test-report-app');\n"
    "app.addEventListener('theme-changed', () => document.body.style.backgroundColor = app.themeBackgroundColor);\n"
    "app.report = JSON.parse(document.getElementById('results').textContent);\n"
    "</script>\n"
    "</body>\n"
    "</html>\n";

gboolean html_report_write(const Report *report, const char *path, GError **error) {
    g_autofree char *viewer_path = g_build_filename(report->assets, "mutation-test-elements.js", NULL);
    g_autofree char *viewer = NULL;
    g_autoptr(GError) cause = NULL;
    if (!g_file_get_contents(viewer_path, &viewer, NULL, &cause))
        return fail(error, EXIT_FAULT, "The HTML report's viewer is missing. %s. Build or install allele again.",
                    cause->message);
    g_autoptr(ReportFile) file = report_file_new(path, error);
    if (!file)
        return FALSE;
    report_file_put(file, before_viewer);
    report_file_put(file, viewer);
    report_file_put(file, before_results);
    json_report_put(report, JSON_IN_HTML, file);
    report_file_put(file, after_results);
    return report_file_commit(file, error);
}
