// The table of report formats.
#include "report/reporters.h"

#include "report/dashboard.h"
#include "report/gitlab_report.h"
#include "report/html_report.h"
#include "report/json_report.h"
#include "report/markdown_report.h"
#include "report/sarif_report.h"
#include "report/table_report.h"
#include "report/tree_report.h"

const Reporter reporters[] = {
    {"progress", .progress = PROGRESS_BAR},
    {"dots", .progress = PROGRESS_DOTS},
    {"cleartext", .append = table_report_append},
    {"cleartexttree", .append = tree_report_append},
    {"html", .file_name = "mutation-report.html", .write = html_report_write},
    {"json", .file_name = "mutation-report.json", .write = json_report_write},
    {"markdown", .file_name = "mutation-report.md", .write = markdown_report_write},
    {"gitlab", .file_name = "gitlab_quality.json", .write = gitlab_report_write},
    {"sarif", .file_name = "mutation-report.sarif", .write = sarif_report_write},
    {"dashboard", .upload = dashboard_upload},
    {NULL},
};

const Reporter *reporter_find(const char *name) {
    for (const Reporter *reporter = reporters; reporter->name; reporter++)
        if (g_ascii_strcasecmp(reporter->name, name) == 0)
            return reporter;
    return NULL;
}
