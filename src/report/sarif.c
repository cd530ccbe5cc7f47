// Streams the log, with each rule and each result on a line of its own.
#include "report/sarif.h"

#include <string.h>

#include "base/json_value.h"
#include "base/paths.h"
#include "base/repository.h"
#include "report/report_file.h"

#define BASE_ID "SRCROOT"

static const char *const level_names[] = {[SARIF_NOTE] = "note", [SARIF_WARNING] = "warning", [SARIF_ERROR] = "error"};

// In a message, {0} is a placeholder and [a](b) a link. Code must be neither.
static void add_message(json_object *owner, const char *key, const char *text) {
    if (!text)
        return;
    gboolean may_link = strstr(text, "](") != NULL;
    g_autoptr(GString) literal = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        if (*at == '{' || *at == '}')
            g_string_append_c(literal, *at);
        else if (may_link && strchr("[]\\", *at))
            g_string_append_c(literal, '\\');
        g_string_append_c(literal, *at);
    }
    json_set_text(json_add_object(owner, key), "text", literal->str);
}

static json_object *rule_new(const SarifRule *rule) {
    json_object *self = json_object_new_object();
    json_set_text(self, "id", rule->id);
    json_set_text(self, "name", rule->name);
    add_message(self, "shortDescription", rule->summary);
    add_message(self, "help", rule->help);
    json_set_text(json_add_object(self, "defaultConfiguration"), "level", level_names[rule->level]);
    return self;
}

static void add_place(json_object *place, const SarifFinding *finding, const char *root, const char *base) {
    g_autofree char *absolute = g_canonicalize_filename(finding->path, root);
    g_autofree char *relative = path_relative(absolute, base);
    g_autofree char *uri = g_uri_escape_string(relative, "/", FALSE);
    json_object *artifact = json_add_object(place, "artifactLocation");
    json_set_text(artifact, "uri", uri);
    json_set_text(artifact, "uriBaseId", BASE_ID);
    json_object *region = json_add_object(place, "region");
    json_set_number(region, "startLine", finding->start.line);
    json_set_number(region, "startColumn", finding->start.column);
    json_set_number(region, "endLine", finding->end.line);
    json_set_number(region, "endColumn", finding->end.column);
}

static json_object *result_new(const SarifLog *log, const SarifFinding *finding, const char *base) {
    json_object *self = json_object_new_object();
    json_set_text(self, "ruleId", log->rules[finding->rule].id);
    json_set_number(self, "ruleIndex", finding->rule);
    json_set_text(self, "level", level_names[finding->level]);
    add_message(self, "message", finding->message);
    json_object *location = json_add_object(json_add_array(self, "locations"), NULL);
    add_place(json_add_object(location, "physicalLocation"), finding, log->root, base);
    if (finding->fingerprint)
        json_set_text(json_add_object(self, "partialFingerprints"), "allele/v1", finding->fingerprint);
    return self;
}

// Takes the item.
static void put_item(ReportFile *file, guint index, json_object *item) {
    report_file_printf(file, "%s\n%s", index > 0 ? "," : "", json_compact(item));
    json_object_put(item);
}

gboolean sarif_write(const SarifLog *log, const char *path, GError **error) {
    g_autoptr(ReportFile) file = report_file_new(path, error);
    if (!file)
        return FALSE;
    report_file_put(file, "{\"$schema\":\"https://json.schemastore.org/sarif-2.1.0.json\",\"version\":\"2.1.0\","
                          "\"runs\":[{\n\"tool\":{\"driver\":{\"name\":\"allele\","
                          "\"semanticVersion\":\"" ALLELE_VERSION "\",\"rules\":[");
    for (guint i = 0; i < log->rule_count; i++)
        put_item(file, i, rule_new(&log->rules[i]));

    g_autofree char *base = repository_around(log->root);
    g_autofree char *base_uri = g_uri_escape_string(base, "/", FALSE);
    report_file_printf(file,
                       "]}},\n\"originalUriBaseIds\":{\"" BASE_ID "\":{\"uri\":\"file://%s%s\"}},"
                       "\"columnKind\":\"utf16CodeUnits\",\"results\":[",
                       base_uri, g_str_has_suffix(base_uri, "/") ? "" : "/");
    for (guint i = 0; i < log->finding_count; i++)
        put_item(file, i, result_new(log, &log->findings[i], base));
    report_file_put(file, "]}]}\n");
    return report_file_commit(file, error);
}
