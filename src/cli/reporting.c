#include "cli/reporting.h"

#include "platform/files.h"
#include "project/toolchain.h"
#include "report/agent_json.h"
#include "report/browser.h"
#include "report/findings.h"
#include "report/reporters.h"

// The opened report is kept apart, so that it does not displace those that a configuration file names.
static guint reporter_count(const Options *options) {
    return options->reporters->len + (options->opened && !g_ptr_array_find(options->reporters, options->opened, NULL));
}

static const Reporter *reporter_at(const Options *options, guint index) {
    return index < options->reporters->len ? options->reporters->pdata[index] : options->opened;
}

void reporting_prepare(const Options *options, Console *console) {
    for (guint i = 0; i < options->reporters->len; i++)
        if (reporter_at(options, i)->progress != PROGRESS_BAR)
            console_set_progress(console, reporter_at(options, i)->progress);
}

// Leaves `dashboard` NULL unless it is asked for.
static gboolean open_dashboard(const Options *options, Console *console, Dashboard **dashboard, GError **error) {
    for (guint i = 0; i < reporter_count(options); i++)
        if (reporter_at(options, i)->upload)
            return (*dashboard = dashboard_new(&options->dashboard, console, error)) != NULL;
    return TRUE;
}

gboolean reporting_check(const Options *options, Console *console, GError **error) {
    g_autoptr(Dashboard) dashboard = NULL;
    return open_dashboard(options, console, &dashboard, error);
}

static AppendText *form_of(const Options *options, AppendText *text) {
    static AppendText *const pairs[][2] = {{findings_append_summary, agent_json_append_summary},
                                           {findings_append_list, agent_json_append_list},
                                           {findings_append_retried, agent_json_append_retried},
                                           {findings_append_detail, agent_json_append_detail}};
    for (gsize i = 0; options->prints_json && i < G_N_ELEMENTS(pairs); i++)
        if (pairs[i][0] == text)
            return pairs[i][1];
    return text;
}

void reporting_print(const Options *options, Console *console, const Results *results, AppendText *text) {
    // Without links, so that ".." leads where it seems to.
    g_autofree char *folder = files_resolve(".");
    console_report(console, form_of(options, text), &(Report){results, options->thresholds, .folder = folder});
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
    if (reporter == options->opened) {
        g_autofree char *absolute = files_resolve(path);
        browser_open(console, absolute);
    }
    return TRUE;
}

gboolean reporting_deliver(const Options *options, Console *console, const Results *results, AppendText *last,
                           GError **error) {
    g_autofree char *assets = toolchain_assets_folder();
    g_autoptr(Dashboard) dashboard = NULL;
    if (!open_dashboard(options, console, &dashboard, error))
        return FALSE;
    Report report = {
        .results = results,
        .thresholds = options->thresholds,
        .assets = assets,
        .dashboard = dashboard,
        .opens_upload = options->opened && options->opened->upload,
    };
    guint count = reporter_count(options);
    for (guint i = 0; i < count; i++)
        if (reporter_at(options, i)->append && !options->prints_json)
            reporting_print(options, console, results, reporter_at(options, i)->append);
    if (last)
        reporting_print(options, console, results, last);
    for (guint i = 0; i < count; i++)
        if (reporter_at(options, i)->write && !write_file(options, console, reporter_at(options, i), &report, error))
            return FALSE;
    for (guint i = 0; i < count; i++)
        if (reporter_at(options, i)->upload && !reporter_at(options, i)->upload(&report, console, error))
            return FALSE;
    return TRUE;
}
