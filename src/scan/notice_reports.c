#include "scan/notice_reports.h"

#include <string.h>

#include "base/flat_text.h"
#include "base/json_value.h"
#include "base/paths.h"
#include "report/report_file.h"
#include "report/sarif.h"
#include "scan/call_graph.h"

enum { JSON_VERSION = 1, LONGEST_MESSAGE = 2000 };

static const struct {
    const char *name;
    SarifLevel level;
} severities[SEVERITY_COUNT] = {
    [SEVERITY_INFO] = {"info", SARIF_NOTE},
    [SEVERITY_WARNING] = {"warning", SARIF_WARNING},
    [SEVERITY_ERROR] = {"error", SARIF_ERROR},
};

static gint compare_notices(gconstpointer a, gconstpointer b) {
    const Notice *first = *(const Notice *const *)a;
    const Notice *second = *(const Notice *const *)b;
    gint order = (first->severity == SEVERITY_OFF) - (second->severity == SEVERITY_OFF);
    order = order ? order : strcmp(first->path, second->path);
    return order ? order : (first->start_byte > second->start_byte) - (first->start_byte < second->start_byte);
}

guint notices_count(const GPtrArray *notices, Severity severity) {
    guint count = 0;
    FOR_ITEMS(const Notice, notice, notices)
        count += notice->severity == severity;
    return count;
}

void notices_tidy(GPtrArray *notices) {
    g_ptr_array_sort(notices, compare_notices);
    g_ptr_array_set_size(notices, (gint)(notices->len - notices_count(notices, SEVERITY_OFF)));
}

char *notices_text(const GPtrArray *notices) {
    g_autofree char *current = g_get_current_dir();
    GString *text = g_string_new(NULL);
    FOR_ITEMS(const Notice, notice, notices) {
        g_autofree char *path = path_relative(notice->path, current);
        g_autofree char *message = text_flatten(notice->message, LONGEST_MESSAGE);
        g_string_append_printf(text, "%s(%u,%u): %s %s: %s\n", path, notice->start.line, notice->start.column,
                               severities[notice->severity].name, notice_rules[notice->kind].id, message);
    }
    return g_string_free(text, FALSE);
}

static void add_position(json_object *parent, const char *key, Position position) {
    json_object *object = json_add_object(parent, key);
    json_set_number(object, "line", position.line);
    json_set_number(object, "column", position.column);
}

gboolean notices_write_json(const GPtrArray *notices, const char *root, const char *path, GError **error) {
    g_autoptr(json_object) report = json_object_new_object();
    json_set_number(report, "version", JSON_VERSION);
    json_set_text(report, "projectRoot", root);
    json_object *list = json_add_array(report, "diagnostics");
    FOR_ITEMS(const Notice, notice, notices) {
        json_object *item = json_add_object(list, NULL);
        g_autofree char *relative = path_relative(notice->path, root);
        json_set_text(item, "id", notice_rules[notice->kind].id);
        json_set_text(item, "severity", severities[notice->severity].name);
        json_set_text(item, "path", relative);
        add_position(item, "start", notice->start);
        add_position(item, "end", notice->end);
        json_set_text(item, "message", notice->message);
        json_set_text(item, "member", notice->member);
        json_set_text(item, "change", notice->change);
    }
    g_autoptr(ReportFile) file = report_file_new(path, error);
    if (file)
        report_file_printf(file, "%s\n", json_compact(report));
    return file && report_file_commit(file, error);
}

gboolean notices_write_sarif(const GPtrArray *notices, const char *root, const char *path, GError **error) {
    SarifRule rules[NOTICE_KIND_COUNT];
    for (NoticeKind kind = 0; kind < NOTICE_KIND_COUNT; kind++)
        rules[kind] = (SarifRule){notice_rules[kind].id, severities[notice_rules[kind].severity].level,
                                  .summary = notice_rules[kind].title};
    g_autofree SarifFinding *findings = g_new(SarifFinding, notices->len);
    for (guint i = 0; i < notices->len; i++) {
        const Notice *notice = notices->pdata[i];
        findings[i] = (SarifFinding){notice->kind,    severities[notice->severity].level,
                                     notice->message, notice->path,
                                     notice->start,   .end = notice->end};
    }
    return sarif_write(&(SarifLog){root, rules, findings, NOTICE_KIND_COUNT, notices->len}, path, error);
}
