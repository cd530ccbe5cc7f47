// Words the results. Survivors come last, beside the score, because the end of the output is what stays in view.
#include "report/findings.h"

#include "base/paths.h"

// More uncovered mutants than this are counted by file.
enum { MOST_UNCOVERED_LINES = 20 };

typedef struct {
    GString *out;
    const Screen *screen;
    const Results *results;
    const char *folder;
} Findings;

static const struct {
    const char *words;
    gboolean is_always_counted;
} looks[STATUS_COUNT] = {
    [STATUS_PENDING] = {"not tried", FALSE},       [STATUS_KILLED] = {"killed", TRUE},
    [STATUS_TIMEOUT] = {"timed out", FALSE},       [STATUS_SURVIVED] = {"survived", TRUE},
    [STATUS_NO_COVERAGE] = {"not covered", FALSE}, [STATUS_COMPILE_ERROR] = {"did not compile", FALSE},
    [STATUS_RUNTIME_ERROR] = {"undecided", FALSE}, [STATUS_IGNORED] = {"ignored", FALSE},
};

static void append(const Findings *self, Style style, const char *text) {
    screen_text_append(self->out, self->screen, style, text);
}

// src/Prices.cs:14:52: Survived:
static void append_heading(const Findings *self, const ResultMutant *mutant) {
    const Results *results = self->results;
    g_autofree char *absolute = g_canonicalize_filename(results->files[mutant->file].path, results->project_root);
    g_autofree char *path = path_relative(absolute, self->folder);
    g_autofree char *location = g_strdup_printf("%s:%u:%u:", path, mutant->start.line, mutant->start.column);
    append(self, STYLE_BOLD, location);
    g_string_append_c(self->out, ' ');
    if (mutant->status != STATUS_PENDING) {
        append(self, verdict_text_style(mutant->status), status_name(mutant->status));
        g_string_append(self->out, ": ");
    }
}

// src/Prices.cs:14:52: Survived: >= => > [relational 5f3a9c01]
static void append_mutant(const Findings *self, const ResultMutant *mutant) {
    g_autofree char *ids = g_strdup_printf("[%s %s]", mutant->operator_id, mutant->id);
    append_heading(self, mutant);
    append(self, STYLE_PLAIN, mutant->change);
    g_string_append_c(self->out, ' ');
    append(self, STYLE_DIM, ids);
    if (mutant->reason) {
        g_string_append_c(self->out, ' ');
        append(self, STYLE_PLAIN, mutant->reason);
    }
    g_string_append_c(self->out, '\n');
}

static void append_all_with(const Findings *self, Status status) {
    for (guint i = 0; i < self->results->mutant_count; i++) {
        const ResultMutant *mutant = &self->results->mutants[i];
        if (mutant->status != status)
            continue;
        append_mutant(self, mutant);
        if (status == STATUS_SURVIVED)
            screen_text_append_excerpt(self->out, self->screen, self->results->files[mutant->file].source,
                                       mutant->start_byte, mutant->end_byte, mutant->start.line);
    }
}

static void append_uncovered_by_file(const Findings *self) {
    const Results *results = self->results;
    g_autofree guint *counts = g_new0(guint, results->file_count);
    for (guint i = 0; i < results->mutant_count; i++)
        counts[results->mutants[i].file] += results->mutants[i].status == STATUS_NO_COVERAGE;
    for (guint i = 0; i < results->mutant_count; i++) {
        const ResultMutant *mutant = &results->mutants[i];
        guint *count = &counts[mutant->file];
        if (mutant->status != STATUS_NO_COVERAGE || *count == 0)
            continue;
        if (*count == 1) {
            append_mutant(self, mutant);
        } else {
            append_heading(self, mutant);
            g_string_append_printf(self->out, "no test reaches %u mutants in this file, the first one here\n", *count);
        }
        *count = 0;
    }
}

static void append_score(const Findings *self, const Score *score, Thresholds thresholds) {
    const guint *counts = score->counts;
    guint total = self->results->mutant_count;
    g_string_append_printf(self->out, "%u mutant%s", total, total == 1 ? "" : "s");
    const char *separator = ":";
    for (Status status = 0; status < STATUS_COUNT; status++) {
        if (counts[status] > 0 || looks[status].is_always_counted) {
            g_string_append_printf(self->out, "%s %u %s", separator, counts[status], looks[status].words);
            separator = ",";
        }
    }
    if (score->scored == 0) {
        g_string_append(self->out, ". No mutant counts towards a score.\n");
        return;
    }
    g_autofree char *percent = score_format(*score);
    g_string_append(self->out, ". Score: ");
    append(self, verdict_text_score_style(score, thresholds), percent);
    g_string_append_c(self->out, '\n');
}

void findings_append_summary(GString *out, const Screen *screen, const Report *report) {
    const Results *results = report->results;
    Findings findings = {out, screen, results, report->folder};
    Score score = score_of(results);
    gsize empty_length = out->len;
    if (score.counts[STATUS_NO_COVERAGE] > MOST_UNCOVERED_LINES)
        append_uncovered_by_file(&findings);
    else
        append_all_with(&findings, STATUS_NO_COVERAGE);
    append_all_with(&findings, STATUS_RUNTIME_ERROR);
    append_all_with(&findings, STATUS_SURVIVED);
    if (out->len > empty_length)
        g_string_append_c(out, '\n');
    append_score(&findings, &score, report->thresholds);
}

void findings_append_list(GString *out, const Screen *screen, const Report *report) {
    const Results *results = report->results;
    Findings findings = {out, screen, results, report->folder};
    for (guint i = 0; i < results->mutant_count; i++)
        append_mutant(&findings, &results->mutants[i]);
}
