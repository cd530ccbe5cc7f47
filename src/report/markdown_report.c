#include "report/markdown_report.h"

#include "report/markdown_text.h"
#include "report/report_file.h"

// The last is shown only if it counts something.
static const struct {
    Status status;
    const char *heading;
} columns[] = {
    {STATUS_KILLED, "Killed"},
    {STATUS_SURVIVED, "Survived"},
    {STATUS_NO_COVERAGE, "No coverage"},
    {STATUS_TIMEOUT, "Timeout"},
    {STATUS_COMPILE_ERROR, "Compile errors"},
    {STATUS_RUNTIME_ERROR, "Runtime errors"},
    {STATUS_IGNORED, "Ignored"},
    {STATUS_PENDING, "Not tried"},
};

char *markdown_report_score(Score score) {
    return score.scored ? score_format(score) : g_strdup("N/A");
}

static void append_heading(GString *out, guint column_count) {
    g_string_append(out, "| File | Score |");
    for (guint i = 0; i < column_count; i++)
        g_string_append_printf(out, " %s |", columns[i].heading);
    g_string_append(out, " Mutants |\n|---|--:|");
    for (guint i = 0; i < column_count; i++)
        g_string_append(out, "--:|");
    g_string_append(out, "--:|\n");
}

static void append_counts(GString *out, guint column_count, Score score, guint total) {
    g_autofree char *percent = markdown_report_score(score);
    g_string_append_printf(out, " | %s |", percent);
    for (guint i = 0; i < column_count; i++)
        g_string_append_printf(out, " %u |", score.counts[columns[i].status]);
    g_string_append_printf(out, " %u |\n", total);
}

static void append_table(GString *out, const Results *results, gboolean has_files) {
    const ResultMutant *mutants = results->mutants;
    guint total = results->mutant_count;
    Score whole = score_of(results);
    guint column_count = G_N_ELEMENTS(columns) - (whole.counts[STATUS_PENDING] == 0);
    if (total == 0) {
        g_string_append(out, "There was nothing to mutate.\n");
        return;
    }
    append_heading(out, column_count);
    for (guint first = 0, end = 0; has_files && first < total; first = end) {
        end = score_end_of_file(results, first);
        markdown_append_cell(g_string_append(out, "| "), results->files[mutants[first].file].path);
        append_counts(out, column_count, score_of_range(results, first, end), end - first);
    }
    append_counts(g_string_append(out, "| **All files**"), column_count, whole, total);
}

void markdown_report_append(GString *out, const Results *results) {
    g_autofree char *percent = markdown_report_score(score_of(results));
    g_string_append_printf(out, "## Mutation score: %s\n\n", percent);
    append_table(out, results, TRUE);
}

void markdown_report_append_totals(GString *out, const Results *results) {
    append_table(out, results, FALSE);
}

gboolean markdown_report_write(const Report *report, const char *path, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    markdown_report_append(text, report->results);
    return report_file_write(path, text->str, error);
}
