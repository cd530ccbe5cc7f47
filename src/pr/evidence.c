#include "pr/evidence.h"

#include <string.h>

#include "base/error.h"
#include "base/paths.h"
#include "platform/files.h"
#include "pr/scopes.h"
#include "report/report_file.h"
#include "setup/text_file.h"

#define SUMMARY_NAME "mutation-summary.json"

enum { SUMMARY_VERSION = 1 };

void evidence_set_decimal(json_object *object, const char *key, double number) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    json_object_object_add(object, key,
                           json_object_new_double_s(number, g_ascii_formatd(digits, sizeof digits, "%.2f", number)));
}

void evidence_set_score(json_object *object, const char *key, Score score) {
    if (score.scored)
        evidence_set_decimal(object, key, score_hundredths(score) / 100.0);
    else
        json_object_object_add(object, key, NULL);
}

static ReadReport *read_report_in(const char *folder, GStringChunk *texts, GError **error) {
    g_autofree char *path = g_build_filename(folder, "reports", "mutation-report.json", NULL);
    return read_report_new(path, texts, error);
}

static json_object *summary_of(const char *folder, const ScopeRun *run, const Results *results) {
    g_autofree char *reports = g_build_filename(folder, "reports", NULL);
    Score score = score_of(results);
    json_object *summary = json_object_new_object();
    json_set_number(summary, "schemaVersion", SUMMARY_VERSION);
    json_set_text(summary, "scope", run->scope);
    json_set_texts(summary, "mutateFiles", run->files);
    json_object_object_add(summary, "sinceTarget", run->since ? json_text_new(run->since) : NULL);
    evidence_set_decimal(summary, "durationSeconds", run->seconds);
    json_set_number(summary, "totalMutants", results->mutant_count);
    evidence_set_score(summary, "mutationScore", score);
    json_object *counts = json_add_object(summary, "counts");
    for (Status status = 0; status < STATUS_COUNT; status++)
        if (status != STATUS_PENDING || score.counts[status] > 0)
            json_set_number(counts, status_name(status), score.counts[status]);
    json_set_text(summary, "reportDirectory", reports);
    return summary;
}

gboolean evidence_write_summary(const char *folder, const ScopeRun *run, GError **error) {
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1 << 16);
    g_autoptr(ReadReport) report = read_report_in(folder, texts, error);
    if (!report)
        return FALSE;
    g_autoptr(json_object) summary = summary_of(folder, run, read_report_results(report));
    g_autofree char *text = g_strconcat(json_compact(summary), "\n", NULL);
    g_autofree char *path = g_build_filename(folder, SUMMARY_NAME, NULL);
    return report_file_write(path, text, error);
}

static const char *keep(Evidence *self, const char *text) {
    return text ? g_string_chunk_insert(self->texts, text) : NULL;
}

static gboolean read_summary(Evidence *self, const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, SUMMARY_NAME, NULL);
    g_autoptr(json_object) summary = text_file_read_json(path);
    json_object *files = json_typed(summary, "mutateFiles", json_type_array);
    self->run.scope = keep(self, json_text(summary, "scope"));
    self->run.since = keep(self, json_text(summary, "sinceTarget"));
    self->run.seconds = json_object_get_double(json_member(summary, "durationSeconds"));
    for (gsize i = 0; i < json_length(files); i++)
        if (json_object_array_get_idx(files, i))
            g_ptr_array_add(self->run.files,
                            (gpointer)keep(self, json_object_get_string(json_object_array_get_idx(files, i))));
    if (json_integer(summary, "schemaVersion", 0) == SUMMARY_VERSION && self->run.scope &&
        pr_scope_name_is_valid(self->run.scope) && self->run.seconds >= 0 && self->run.seconds < G_MAXINT)
        return TRUE;
    return fail(error, EXIT_USAGE,
                "%s is missing, or this version of allele did not write it. Run 'allele pr run' first, with the same "
                "--scope and --output.",
                path);
}

static gint compare_actionable(gconstpointer a, gconstpointer b, gpointer paths) {
    const ResultMutant *first = *(const ResultMutant *const *)a, *second = *(const ResultMutant *const *)b;
    int order = strcmp(((char **)paths)[first->file], ((char **)paths)[second->file]);
    if (order == 0 && first->start.line != second->start.line)
        return first->start.line < second->start.line ? -1 : 1;
    return order ? order : strcmp(first->name, second->name);
}

Evidence *evidence_read(const char *folder, const char *top, GError **error) {
    g_autoptr(Evidence) self = g_new(Evidence, 1);
    *self = (Evidence){
        .run.files = g_ptr_array_new(), .actionable = g_ptr_array_new(), .texts = g_string_chunk_new(1 << 16)};
    if (!read_summary(self, folder, error) || !(self->report = read_report_in(folder, self->texts, error)))
        return NULL;
    const Results *results = self->results = read_report_results(self->report);
    self->score = score_of(results);
    self->paths = g_new0(char *, results->file_count + 1);
    g_autofree char *root = files_resolve(results->project_root);
    for (guint i = 0; i < results->file_count; i++) {
        g_autofree char *absolute = g_canonicalize_filename(results->files[i].path, root);
        self->paths[i] = path_relative(absolute, top);
    }
    for (guint i = 0; i < results->mutant_count; i++)
        if (results->mutants[i].status == STATUS_SURVIVED || results->mutants[i].status == STATUS_NO_COVERAGE)
            g_ptr_array_add(self->actionable, (gpointer)&results->mutants[i]);
    g_ptr_array_sort_with_data(self->actionable, compare_actionable, self->paths);
    return g_steal_pointer(&self);
}

void evidence_free(Evidence *self) {
    g_ptr_array_unref(self->run.files);
    g_ptr_array_unref(self->actionable);
    g_strfreev(self->paths);
    g_clear_pointer(&self->report, read_report_free);
    g_string_chunk_free(self->texts);
    g_free(self);
}
