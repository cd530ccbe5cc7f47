// The table of report formats.
#include "report/reporters.h"

#include "report/html_report.h"
#include "report/json_report.h"

const Reporter reporters[] = {
    {"html", "mutation-report.html", html_report_write},
    {"json", "mutation-report.json", json_report_write},
    {NULL, NULL, NULL},
};

const Reporter *reporter_find(const char *name) {
    for (const Reporter *reporter = reporters; reporter->name; reporter++)
        if (g_ascii_strcasecmp(reporter->name, name) == 0)
            return reporter;
    return NULL;
}
