// A narrow screen loses the start of long paths first, then columns from the right.
//
//     File              Score  Survived  NoCoverage  Killed  Timeout   Other
//     src/Prices.cs    75.00%         2           0       5        1       0
#include "report/table_report.h"

#include <string.h>

enum { SCORE_COLUMNS = 9, FEWEST_PATH_COLUMNS = 20, FEWEST_COUNT_COLUMNS = 6, GAP = 2 };

// STATUS_COUNT stands for all that are outside the score.
static const Status counted[] = {STATUS_SURVIVED, STATUS_NO_COVERAGE, STATUS_KILLED, STATUS_TIMEOUT, STATUS_COUNT};

static const char all_files[] = "All files";

typedef struct {
    GString *out;
    const Screen *screen;
    const Report *report;
    guint path_columns, count_cells;
} Table;

static const char *heading_of(guint cell) {
    return counted[cell] == STATUS_COUNT ? "Other" : status_name(counted[cell]);
}

static guint columns_of(guint cell) {
    return GAP + MAX((guint)strlen(heading_of(cell)), (guint)FEWEST_COUNT_COLUMNS);
}

static void fit(Table *self) {
    const Results *results = self->report->results;
    guint longest = sizeof all_files - 1;
    for (guint i = 0; i < results->mutant_count; i = score_end_of_file(results, i))
        longest = MAX(longest, screen_text_columns(results->files[results->mutants[i].file].path));
    guint screen = self->screen->columns > 0 ? self->screen->columns - 1 : G_MAXUINT;
    guint used = SCORE_COLUMNS;
    while (self->count_cells < G_N_ELEMENTS(counted) &&
           used + columns_of(self->count_cells) + MIN(longest, (guint)FEWEST_PATH_COLUMNS) <= screen)
        used += columns_of(self->count_cells++);
    self->path_columns = MIN(longest, screen - MIN(screen, used));
}

static void append_row(const Table *self, const char *path, guint first, guint end) {
    Score score = score_of_range(self->report->results, first, end);
    g_autofree char *percent = score_format(score);
    screen_text_append_tail(self->out, path, self->path_columns);
    g_string_append_printf(self->out, "%*s", SCORE_COLUMNS - (int)strlen(percent), "");
    screen_text_append(self->out, self->screen, verdict_text_score_style(&score, self->report->thresholds), percent);
    for (guint i = 0; i < self->count_cells; i++)
        g_string_append_printf(self->out, "%*u", (int)columns_of(i),
                               counted[i] == STATUS_COUNT ? end - first - (guint)score.scored
                                                          : score.counts[counted[i]]);
    g_string_append_c(self->out, '\n');
}

void table_report_append(GString *out, const Screen *screen, const Report *report) {
    const Results *results = report->results;
    Table table = {.out = out, .screen = screen, .report = report};
    fit(&table);
    screen_text_append_tail(out, "File", table.path_columns);
    g_string_append_printf(out, "%*s", SCORE_COLUMNS, "Score");
    for (guint i = 0; i < table.count_cells; i++)
        g_string_append_printf(out, "%*s", (int)columns_of(i), heading_of(i));
    g_string_append_c(out, '\n');
    for (guint first = 0, end = 0; first < results->mutant_count; first = end) {
        end = score_end_of_file(results, first);
        append_row(&table, results->files[results->mutants[first].file].path, first, end);
    }
    append_row(&table, all_files, 0, results->mutant_count);
    g_string_append_c(out, '\n');
}
