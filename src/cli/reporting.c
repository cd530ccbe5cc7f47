#include "cli/reporting.h"

#include "platform/files.h"
#include "project/toolchain.h"
#include "report/reporters.h"

static const Reporter *reporter_at(const Options *options, guint index) {
    return options->reporters->pdata[index];
}

void reporting_prepare(const Options *options, Console *console) {
    for (guint i = 0; i < options->reporters->len; i++)
        if (reporter_at(options, i)->progress != PROGRESS_BAR)
            console_set_progress(console, reporter_at(options, i)->progress);
}

// Leaves `dashboard` NULL unless it is asked for.
static gboolean open_dashboard(const Options *options, Console *console, Dashboard **dashboard, GError **error) {
    return !g_ptr_array_find(options->reporters, reporter_find("dashboard"), NULL) ||
           (*dashboard = dashboard_new(&options->dashboard, console, error));
}

gboolean reporting_check(const Options *options, Console *console, GError **error) {
    g_autoptr(Dashboard) dashboard = NULL;
    return open_dashboard(options, console, &dashboard, error);
}

static gboolean write_file(const Options *options, Console *console, const Reporter *reporter, const Report *report,
                           GError **error) {
    g_autoptr(GString) name = g_string_new(reporter->file_name);
    if (options->report_name)
        g_string_replace(name, "mutation-report", options->report_name, 1);
    g_autofree char *path =
        g_build_filename(options->output ? options->output : STORE_FOLDER, "reports", name->str, NULL);
    if (!reporter->write(report, path, error))
        return FALSE;
    console_note(console, "Wrote %s.", path);
    return TRUE;
}

gboolean reporting_deliver(const Options *options, Console *console, const Results *results, AppendText *last,
                           GError **error) {
    g_autofree char *assets = toolchain_assets_folder();
    // Without links, so that ".." leads where it seems to.
    g_autofree char *folder = files_resolve(".");
    g_autoptr(Dashboard) dashboard = NULL;
    if (!open_dashboard(options, console, &dashboard, error))
        return FALSE;
    Report report = {
        .results = results,
        .thresholds = options->thresholds,
        .assets = assets,
        .folder = folder,
        .dashboard = dashboard,
    };
    guint count = options->reporters->len;
    for (guint i = 0; i < count; i++)
        if (reporter_at(options, i)->append)
            console_report(console, reporter_at(options, i)->append, &report);
    if (last)
        console_report(console, last, &report);
    for (guint i = 0; i < count; i++)
        if (reporter_at(options, i)->write && !write_file(options, console, reporter_at(options, i), &report, error))
            return FALSE;
    for (guint i = 0; i < count; i++)
        if (reporter_at(options, i)->upload && !reporter_at(options, i)->upload(&report, console, error))
            return FALSE;
    return TRUE;
}
