// Mutants are in order of their paths, so each folder and each file is one range of them.
//
//     All files 1/2 50.00%
//     └── Prices.cs 1/2 50.00%
//         ├── 14:52 Killed 0c1d22e7 >= => <
//         └── 14:52 Survived 5f3a9c01 >= => >
#include "report/tree_report.h"

#include <string.h>

enum { INDENT_COLUMNS = 4 };

typedef struct {
    guint end;        // of its mutants
    gsize path_bytes; // how much of their paths it stands for
} Branch;

typedef struct {
    GString *out;
    const Screen *screen;
    const Report *report;
    GArray *branches; // those that are open, from the root
} Outline;

static const Branch *branch_at(const Outline *self, guint depth) {
    return &g_array_index(self->branches, Branch, depth);
}

static const char *path_at(const Outline *self, guint mutant) {
    return self->report->results->files[self->report->results->mutants[mutant].file].path;
}

static void append_lines(const Outline *self, guint end) {
    guint depth = self->branches->len;
    for (guint i = 1; i < depth; i++)
        g_string_append(self->out, branch_at(self, i)->end < branch_at(self, i - 1)->end ? "│   " : "    ");
    if (depth > 0)
        g_string_append(self->out, end < branch_at(self, depth - 1)->end ? "├── " : "└── ");
}

// Some terminals wrap as soon as the last column is written.
static guint room_beside(const Outline *self, gsize columns) {
    guint used = self->branches->len * INDENT_COLUMNS + (guint)columns + 1;
    return self->screen->columns > 0 ? self->screen->columns - MIN(self->screen->columns, used) : G_MAXUINT;
}

static void open_branch(Outline *self, const char *name, guint first, Branch branch) {
    Score score = score_of_range(self->report->results, first, branch.end);
    g_autofree char *percent = score_format(score);
    g_autofree char *counts = g_strdup_printf(" %u/%u ", (guint)score.detected, (guint)score.scored);
    append_lines(self, branch.end);
    screen_text_append_head(self->out, name, room_beside(self, strlen(counts) + strlen(percent)));
    g_string_append(self->out, counts);
    screen_text_append(self->out, self->screen, verdict_text_score_style(&score, self->report->thresholds), percent);
    g_string_append_c(self->out, '\n');
    g_array_append_val(self->branches, branch);
}

// Opens the folders and the file that this mutant is the first of.
static void descend(Outline *self, guint first) {
    const char *path = path_at(self, first);
    for (gsize start = branch_at(self, self->branches->len - 1)->path_bytes; start <= strlen(path);) {
        gsize length = strcspn(path + start, "/");
        Branch branch = {first, start + length + 1};
        while (branch.end < self->report->results->mutant_count &&
               strncmp(path_at(self, branch.end), path, branch.path_bytes) == 0)
            branch.end++;
        g_autofree char *name = g_strndup(path + start, length);
        open_branch(self, name, first, branch);
        start = branch.path_bytes;
    }
}

static void append_mutant(const Outline *self, guint index) {
    const ResultMutant *mutant = &self->report->results->mutants[index];
    const char *status = status_name(mutant->status);
    g_autofree char *place = g_strdup_printf("%u:%u ", mutant->start.line, mutant->start.column);
    g_autofree char *rest = g_strdup_printf(" %s %s", mutant->id, mutant->change);
    append_lines(self, index + 1);
    g_string_append(self->out, place);
    screen_text_append(self->out, self->screen, verdict_text_style(mutant->status), status);
    screen_text_append_head(self->out, rest, room_beside(self, strlen(place) + strlen(status)));
    g_string_append_c(self->out, '\n');
}

void tree_report_append(GString *out, const Screen *screen, const Report *report) {
    g_autoptr(GArray) branches = g_array_new(FALSE, FALSE, sizeof(Branch));
    Outline outline = {out, screen, report, branches};
    open_branch(&outline, "All files", 0, (Branch){report->results->mutant_count, 0});
    for (guint i = 0; i < report->results->mutant_count; i++) {
        while (branch_at(&outline, branches->len - 1)->end <= i)
            g_array_set_size(branches, branches->len - 1);
        descend(&outline, i);
        append_mutant(&outline, i);
    }
    g_string_append_c(out, '\n');
}
