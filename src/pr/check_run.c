#include "pr/check_run.h"

#include <string.h>

#include "base/flat_text.h"
#include "pr/prose.h"
#include "pr/scopes.h"
#include "report/markdown_report.h"
#include "report/markdown_text.h"

#define FIGURES_PREFIX "allele-mutation:"

enum { FIGURES_VERSION = 1, MOST_ROWS_IN_CHECK = 100, MOST_ANNOTATIONS = 500, MOST_QUOTED = 200 };

static void append_inputs(GString *out, const Evidence *evidence) {
    if (evidence->run.files->len > 0)
        prose_append_list(out, "Files", evidence->run.files, MOST_FIELD_BYTES);
    else
        g_string_append(out, "- Files: all\n");
    if (evidence->run.since)
        markdown_append_code(g_string_append(out, "- Code: what has changed since "), evidence->run.since);
    else
        g_string_append(out, "- Code: all of it, changed or not");
    g_string_append(out, "\n\n");
}

static void append_row(GString *out, const Evidence *evidence, const ResultMutant *mutant) {
    g_string_append_printf(out, "| %s | ", status_name(mutant->status));
    markdown_append_cell(out, evidence->paths[mutant->file]);
    g_string_append_printf(out, " | %u | ", mutant->start.line);
    markdown_append_cell(out, mutant->name);
    gsize before = g_string_append(out, " | ")->len;
    markdown_append_cell(out, mutant->replacement);
    g_string_append(out, out->len == before ? "(nothing) |\n" : " |\n");
}

static void append_actionable(GString *out, const Evidence *evidence, guint most_rows, gsize most_bytes) {
    const GPtrArray *mutants = evidence->actionable;
    g_string_append(out, "## Actionable mutants\n\n");
    g_string_append(out, mutants->len ? "| Status | File | Line | Mutator | Replacement |\n|---|---|--:|---|---|\n"
                                      : "None.\n");
    guint shown = 0;
    for (; shown < MIN(mutants->len, most_rows) && out->len < most_bytes; shown++)
        append_row(out, evidence, mutants->pdata[shown]);
    if (shown < mutants->len)
        g_string_append_printf(out, "\nAnd %u more.\n", mutants->len - shown);
}

char *check_run_job_summary(const Evidence *evidence) {
    GString *out = g_string_new("# Mutation evidence for ");
    markdown_append_code(out, evidence->run.scope);
    append_inputs(g_string_append(out, "\n\n"), evidence);
    gsize before = out->len;
    markdown_report_append(out, evidence->results);
    if (out->len > MOST_SUMMARY_BYTES / 2)
        markdown_report_append_totals(g_string_truncate(out, before), evidence->results);
    append_actionable(g_string_append_c(out, '\n'), evidence, G_MAXUINT, MOST_SUMMARY_BYTES);
    return g_string_free(out, FALSE);
}

static char *name_of(const char *scope) {
    return g_strdup_printf("Mutation evidence (%s)", scope);
}

static char *external_id_of(const Evidence *evidence) {
    const guint *counts = evidence->score.counts;
    g_autoptr(json_object) figures = json_object_new_object();
    json_set_number(figures, "schemaVersion", FIGURES_VERSION);
    json_set_text(figures, "scope", evidence->run.scope);
    evidence_set_decimal(figures, "durationSeconds", evidence->run.seconds);
    evidence_set_score(figures, "score", evidence->score);
    json_set_number(figures, "killed", counts[STATUS_KILLED]);
    json_set_number(figures, "survived", counts[STATUS_SURVIVED]);
    json_set_number(figures, "noCoverage", counts[STATUS_NO_COVERAGE]);
    json_set_number(figures, "compileErrors", counts[STATUS_COMPILE_ERROR]);
    json_set_number(figures, "actionable", evidence->actionable->len);
    const char *json = json_compact(figures);
    g_autofree char *encoded = g_base64_encode((const guchar *)json, strlen(json));
    return g_strconcat(FIGURES_PREFIX, encoded, NULL);
}

json_object *check_run_figures(json_object *self) {
    const char *id = json_text(self, "external_id");
    if (!id || !g_str_has_prefix(id, FIGURES_PREFIX))
        return NULL;
    gsize length = 0;
    g_autofree guchar *bytes = g_base64_decode(id + strlen(FIGURES_PREFIX), &length);
    g_autofree char *json = g_strndup((const char *)bytes, length);
    g_autoptr(json_object) figures = json ? json_tokener_parse(json) : NULL;
    const char *scope = json_text(figures, "scope");
    g_autofree char *name = scope && pr_scope_name_is_valid(scope) ? name_of(scope) : NULL;
    gboolean is_ours = name && g_strcmp0(name, json_text(self, "name")) == 0 &&
                       json_integer(figures, "schemaVersion", 0) == FIGURES_VERSION;
    return is_ours ? g_steal_pointer(&figures) : NULL;
}

static void add_output(json_object *self, const Evidence *evidence) {
    json_object *output = json_add_object(self, "output");
    g_autofree char *score = markdown_report_score(evidence->score);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "Score %s, %u killed, %u actionable, ", score, evidence->score.counts[STATUS_KILLED],
                    evidence->actionable->len);
    prose_append_duration(text, evidence->run.seconds);
    json_set_text(output, "title", text->str);

    markdown_report_append_totals(g_string_truncate(text, 0), evidence->results);
    append_inputs(g_string_append_c(text, '\n'), evidence);
    if (evidence->score.counts[STATUS_SURVIVED] > MOST_ANNOTATIONS)
        g_string_append_printf(text, "Only the first %d survivors are marked on their lines.\n", MOST_ANNOTATIONS);
    json_set_text(output, "summary", text->str);

    append_actionable(g_string_truncate(text, 0), evidence, MOST_ROWS_IN_CHECK, MOST_FIELD_BYTES);
    json_set_text(output, "text", text->str);
}

json_object *check_run_new(const Evidence *evidence, const char *commit, const char *link) {
    g_autofree char *name = name_of(evidence->run.scope);
    g_autofree char *external_id = external_id_of(evidence);
    json_object *self = json_object_new_object();
    json_set_text(self, "name", name);
    json_set_text(self, "head_sha", commit);
    json_set_text(self, "status", "completed");
    json_set_text(self, "conclusion", "neutral");
    json_set_text(self, "details_url", link);
    json_set_text(self, "external_id", external_id);
    add_output(self, evidence);
    return self;
}

// GitHub shows the message as plain text.
static void add_annotation(json_object *annotations, const char *path, const ResultMutant *mutant) {
    g_autofree char *change = text_flatten(mutant->change, MOST_QUOTED);
    g_autofree char *name = text_flatten(mutant->name, MOST_QUOTED);
    g_autofree char *message = g_strdup_printf("The tests still pass with: %s [%.64s]", change, mutant->id);
    g_autofree char *title = g_strconcat("Survived: ", name, NULL);
    json_object *annotation = json_add_object(annotations, NULL);
    json_set_text(annotation, "path", path);
    json_set_number(annotation, "start_line", mutant->start.line);
    json_set_number(annotation, "end_line", MAX(mutant->start.line, mutant->end.line));
    // GitHub refuses columns for a span of several lines.
    if (mutant->start.line == mutant->end.line) {
        json_set_number(annotation, "start_column", mutant->start.column);
        json_set_number(annotation, "end_column", MAX(mutant->start.column, mutant->end.column - 1));
    }
    json_set_text(annotation, "annotation_level", "warning");
    json_set_text(annotation, "title", title);
    json_set_text(annotation, "message", message);
}

json_object *check_run_annotations(const Evidence *evidence) {
    json_object *annotations = json_object_new_array();
    for (guint i = 0; i < evidence->actionable->len && json_length(annotations) < MOST_ANNOTATIONS; i++) {
        const ResultMutant *mutant = evidence->actionable->pdata[i];
        if (mutant->status == STATUS_SURVIVED)
            add_annotation(annotations, evidence->paths[mutant->file], mutant);
    }
    return annotations;
}
