// Words the results. Survivors come last, beside the score, because the end of the output is what stays in view.
#include "report/findings.h"

#include "report/advice.h"
#include "report/mutant_text.h"
#include "report/weak_spots.h"

// More uncovered mutants than this are counted by file, and more tests that reach no mutant are only counted.
enum { MOST_UNCOVERED_LINES = 20 };

// More would push a mutant's diff off the screen.
enum { MOST_TESTS_ON_TERMINAL = 10 };

typedef struct {
    GString *out;
    const Screen *screen;
    const Results *results;
    const Report *report;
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

// A line or column of 0 is left out.
static void append_place(const Findings *self, const char *path, Position position) {
    g_autofree char *relative = mutant_text_path(self->report, path);
    g_autoptr(GString) place = g_string_new(relative);
    if (position.line > 0)
        g_string_append_printf(place, ":%u", position.line);
    if (position.column > 0)
        g_string_append_printf(place, ":%u", position.column);
    append(self, STYLE_BOLD, g_string_append_c(place, ':')->str);
    g_string_append_c(self->out, ' ');
}

// src/Prices.cs:14:52: Survived:
static void append_heading(const Findings *self, const ResultMutant *mutant) {
    append_place(self, self->results->files[mutant->file].path, mutant->start);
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

static void append_hollow_methods(const Findings *self) {
    g_autoptr(GArray) methods = weak_spots_hollow_methods(self->results);
    for (guint i = 0; i < methods->len; i++) {
        const HollowMethod *method = &g_array_index(methods, HollowMethod, i);
        const ResultMutant *removal = method->removal;
        append_place(self, self->results->files[removal->file].path, removal->start);
        append(self, STYLE_YELLOW, removal->body_of);
        if (method->is_proved)
            g_string_append(self->out, " can lose its whole body, and no test notices.\n");
        else
            g_string_append_printf(self->out,
                                   " runs in tests, but they catch none of its mutants. To try it without its body: "
                                   "allele run --mutant %s\n",
                                   removal->id);
    }
}

static void append_test(const Findings *self, const ResultTest *test) {
    append_place(self, test->path, (Position){test->line, 0});
    append(self, STYLE_PLAIN, test->name);
}

static void append_idle_tests(const Findings *self) {
    g_autoptr(GArray) tests = weak_spots_idle_tests(self->results);
    if (!tests)
        return;
    guint distant = 0;
    for (guint i = 0; i < tests->len; i++)
        distant += g_array_index(tests, IdleTest, i).reached == 0;
    for (guint i = 0; i < tests->len; i++) {
        const IdleTest *idle = &g_array_index(tests, IdleTest, i);
        if (idle->reached == 0 && distant > MOST_UNCOVERED_LINES)
            continue;
        append_test(self, idle->test);
        g_string_append_printf(self->out, " kills nothing, and reaches %u mutant%s.\n", idle->reached,
                               idle->reached == 1 ? "" : "s");
    }
    if (distant > MOST_UNCOVERED_LINES)
        g_string_append_printf(self->out, "%u tests reach no mutant. 'allele report --json' names them.\n", distant);
    if (tests->len == 0)
        g_string_append(self->out, "Every test kills a mutant.\n");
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
    Findings findings = {out, screen, results, report};
    Score score = score_of(results);
    gsize empty_length = out->len;
    if (score.counts[STATUS_NO_COVERAGE] > MOST_UNCOVERED_LINES)
        append_uncovered_by_file(&findings);
    else
        append_all_with(&findings, STATUS_NO_COVERAGE);
    append_all_with(&findings, STATUS_RUNTIME_ERROR);
    append_all_with(&findings, STATUS_SURVIVED);
    append_hollow_methods(&findings);
    append_idle_tests(&findings);
    if (out->len > empty_length)
        g_string_append_c(out, '\n');
    append_score(&findings, &score, report->thresholds);
}

void findings_append_list(GString *out, const Screen *screen, const Report *report) {
    const Results *results = report->results;
    Findings findings = {out, screen, results, report};
    for (guint i = 0; i < results->mutant_count; i++)
        append_mutant(&findings, &results->mutants[i]);
}

void findings_append_retried(GString *out, const Screen *screen, const Report *report) {
    Score score = score_of(report->results);
    findings_append_list(out, screen, report);
    g_string_append_c(out, '\n');
    append_score(&(Findings){out, screen, report->results, report}, &score, report->thresholds);
}

static void append_diff(const Findings *self, const ResultMutant *mutant) {
    g_autofree char *diff = mutant_text_diff(self->report, mutant);
    g_auto(GStrv) lines = g_strsplit(diff, "\n", -1);
    for (char **line = lines; line[1]; line++) {
        Style style = line < lines + 2 ? STYLE_BOLD
                      : **line == '-'  ? STYLE_RED
                      : **line == '+'  ? STYLE_GREEN
                                       : STYLE_PLAIN;
        screen_text_append_code(self->out, self->screen, style, *line);
    }
}

static gint compare_tests(gconstpointer a, gconstpointer b) {
    const ResultTest *first = a, *second = b;
    int order = g_strcmp0(first->path, second->path);
    return order ? order : (first->line > second->line) - (first->line < second->line);
}

static void append_tests(const Findings *self, const char *verb, const guint32 *tests, guint count) {
    if (count == 0)
        return;
    g_autoptr(GArray) sorted = g_array_sized_new(FALSE, FALSE, sizeof(ResultTest), count);
    for (guint i = 0; i < count; i++)
        g_array_append_vals(sorted, &self->results->tests[tests[i]], 1);
    g_array_sort(sorted, compare_tests);
    guint shown = self->screen->columns > 0 ? MIN(count, (guint)MOST_TESTS_ON_TERMINAL) : count;
    g_string_append_printf(self->out, "\n%s by %u test%s:\n", verb, count, count == 1 ? "" : "s");
    for (guint i = 0; i < shown; i++) {
        g_string_append(self->out, "  ");
        append_test(self, &g_array_index(sorted, ResultTest, i));
        g_string_append_c(self->out, '\n');
    }
    if (shown < count)
        g_string_append_printf(self->out, "  and %u more, which a pipe or --json gets too\n", count - shown);
}

void findings_append_detail(GString *out, const Screen *screen, const Report *report) {
    Findings findings = {out, screen, report->results, report};
    const ResultMutant *mutant = report->results->mutants;
    g_autofree char *advice = advice_for(report->results, mutant);
    guint killer_count = 0;
    const guint32 *killers = result_killers(mutant, &killer_count);
    append_mutant(&findings, mutant);
    g_string_append_c(out, '\n');
    append_diff(&findings, mutant);
    append_tests(&findings, "Reached", mutant->covered_by, mutant->covered_by_count);
    append_tests(&findings, "Killed", killers, killer_count);
    if (advice) {
        g_string_append_c(out, '\n');
        append(&findings, STYLE_BOLD, advice);
        g_string_append_c(out, '\n');
    }
}
