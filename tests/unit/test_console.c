// What the console writes, to a pipe and to a terminal.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <pty.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "report/console.h"
#include "report/findings.h"
#include "report/progress.h"

static const Screen plain = {0};
static const ResultFile file = {"src/Prices.cs", "{\r\n\treturn total >= 50;\r\n}"};

static ResultMutant mutant_with(Status status) {
    return (ResultMutant){.id = "a1",
                          .start_byte = 11,
                          .end_byte = 22,
                          .start = {2, 9},
                          .operator_id = "relational",
                          .change = ">= => >",
                          .status = status};
}

static Results results_of(const ResultMutant *mutants, guint count) {
    return (Results){"/shop", &file, NULL, mutants, 1, 0, count, NULL};
}

// Takes `text`.
static void assert_text(char *text, const char *expected) {
    assert_string_equal(text, expected);
    g_free(text);
}

static char *summary_of(const ResultMutant *mutants, guint count, const char *folder) {
    Results results = results_of(mutants, count);
    GString *out = g_string_new(NULL);
    findings_append_summary(out, &plain, &(Report){&results, .folder = folder});
    return g_string_free(out, FALSE);
}

static char *excerpt_of(const char *source, const char *span, guint columns) {
    gsize start = (gsize)(strstr(source, span) - source);
    GString *out = g_string_new(NULL);
    screen_text_append_excerpt(out, &(Screen){.columns = columns}, source, start, start + strlen(span), 1);
    return g_string_free(out, FALSE);
}

// Runs `use` in a child whose output goes to a terminal of that width, or to a pipe for 0.
static char *output_of(void (*use)(Console *), unsigned short columns, const char *no_color) {
    int ends[2];
    struct termios raw = {0};
    cfmakeraw(&raw);
    struct winsize size = {.ws_row = 24, .ws_col = columns};
    assert_int_equal(columns > 0 ? openpty(&ends[0], &ends[1], NULL, &raw, &size) : pipe(ends), 0);
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        dup2(ends[1], STDERR_FILENO);
        g_setenv("TERM", "xterm", TRUE);
        g_setenv("NO_COLOR", no_color, TRUE);
        Console *console = console_new();
        use(console);
        console_free(console);
        _exit(0);
    }
    close(ends[1]);
    GString *output = g_string_new(NULL);
    char buffer[256];
    for (ssize_t length = 0; (length = read(ends[0], buffer, sizeof buffer)) > 0;)
        g_string_append_len(output, buffer, length);
    close(ends[0]);
    assert_int_equal(waitpid(child, NULL, 0), child);
    return g_string_free(output, FALSE);
}

static void shows_what_needs_action_then_the_score(G_GNUC_UNUSED void **state) {
    ResultMutant mutants[STATUS_COUNT];
    for (Status status = 0; status < STATUS_COUNT; status++)
        mutants[status] = mutant_with(status);
    mutants[STATUS_RUNTIME_ERROR].reason = "Ships is flaky.";
    assert_text(summary_of(mutants, STATUS_COUNT, "/shop/tests"),
                "../src/Prices.cs:2:9: NoCoverage: >= => > [relational a1]\n"
                "../src/Prices.cs:2:9: RuntimeError: >= => > [relational a1] Ships is flaky.\n"
                "../src/Prices.cs:2:9: Survived: >= => > [relational a1]\n"
                "    2 | return total >= 50;\n"
                "      |        ^~~~~~~~~~~\n"
                "\n"
                "8 mutants: 1 not tried, 1 killed, 1 timed out, 1 survived, 1 not covered, 1 did not compile, "
                "1 undecided, 1 ignored. Score: 50.00%\n");
}

static void counts_many_uncovered_mutants_by_file(G_GNUC_UNUSED void **state) {
    ResultMutant mutants[30];
    for (gsize i = 0; i < G_N_ELEMENTS(mutants); i++)
        mutants[i] = mutant_with(STATUS_NO_COVERAGE);
    assert_text(summary_of(mutants, G_N_ELEMENTS(mutants), "/shop"),
                "src/Prices.cs:2:9: NoCoverage: no test reaches 30 mutants in this file, the first one here\n"
                "\n"
                "30 mutants: 0 killed, 0 survived, 30 not covered. Score: 0.00%\n");
}

static void gives_full_marks_only_when_nothing_was_missed(G_GNUC_UNUSED void **state) {
    enum { COUNT = 50000 };
    g_autofree ResultMutant *mutants = g_new(ResultMutant, COUNT);
    for (guint i = 0; i < COUNT; i++)
        mutants[i] = mutant_with(STATUS_KILLED);
    assert_text(summary_of(mutants, COUNT, "/"), "50000 mutants: 50000 killed, 0 survived. Score: 100.00%\n");
    mutants[0].status = STATUS_SURVIVED;
    g_autofree char *text = summary_of(mutants, COUNT, "/");
    assert_true(g_str_has_suffix(text, "Score: 99.99%\n"));
    mutants[0].status = STATUS_IGNORED;
    assert_text(summary_of(mutants, 1, "/"),
                "1 mutant: 0 killed, 0 survived, 1 ignored. No mutant counts towards a score.\n");
}

static void lists_paths_from_the_current_folder(G_GNUC_UNUSED void **state) {
    static const char *const cases[][2] = {
        {"/shop/src", "Prices.cs"},
        {"/", "shop/src/Prices.cs"},
        {"/shop/sr", "../src/Prices.cs"},
        {"/shopping/list", "../../shop/src/Prices.cs"},
    };
    ResultMutant mutant = mutant_with(STATUS_PENDING);
    Results results = results_of(&mutant, 1);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) out = g_string_new(NULL);
        findings_append_list(out, &plain, &(Report){&results, .folder = cases[i][0]});
        assert_text(g_strconcat(cases[i][1], ":2:9: >= => > [relational a1]\n", NULL), out->str);
    }
}

static void marks_the_span_by_screen_columns(G_GNUC_UNUSED void **state) {
    assert_text(excerpt_of("F(\"日本e\u0301\",\ta + b);", "a + b", 0), "    1 | F(\"日本e\u0301\", a + b);\n"
                                                                       "      |            ^~~~~\n");
    assert_text(excerpt_of("if (a) { b;\n c; }", "{ b;\n c; }", 0), "    1 | if (a) { b;\n"
                                                                    "      |        ^~~~\n");
}

static void cuts_an_excerpt_to_the_screen(G_GNUC_UNUSED void **state) {
    static const char line[] = "public static int Total(int net, int tax) => net + tax; // and a long remark";
    assert_text(excerpt_of(line, "net + tax", 40), "    1 | ...et, int tax) => net + tax;...\n"
                                                   "      |                    ^~~~~~~~~\n");
    for (guint columns = 1; columns < 100; columns++) {
        g_autofree char *text = excerpt_of(line, "net + tax", columns);
        assert_in_range(strcspn(text, "\n"), 1, MAX(columns, 20));
        assert_int_equal(text[strchr(text, '^') - strchr(text, '\n') - 1], 'n');
    }
}

static void keeps_control_characters_out_of_findings(G_GNUC_UNUSED void **state) {
    assert_text(excerpt_of("\"\033[2J\xC2\x9B\xFF\" + a", "a", 0), "    1 | \"\uFFFD[2J\uFFFD\uFFFD\" + a\n"
                                                                   "      |            ^\n");
    ResultMutant mutant = mutant_with(STATUS_NO_COVERAGE);
    mutant.change = "a\nb\a";
    g_autofree char *text = summary_of(&mutant, 1, "/shop");
    assert_non_null(strstr(text, " a b\uFFFD "));
}

static void fits_progress_to_the_screen(G_GNUC_UNUSED void **state) {
    Progress progress = {60, 110, 4, .done_at_start = 10, .elapsed_microseconds = (gint64)75 * G_USEC_PER_SEC};
    assert_text(progress_format(&progress, 0), "60/110 mutants, 4 survived, 1 min 15 s left");
    assert_text(progress_format(&progress, 57), "[=====>    ] 60/110 mutants, 4 survived, 1 min 15 s left");
    assert_text(progress_format(&progress, 30), "60/110, 1 min 15 s left");
    for (guint columns = 1; columns < 100; columns++) {
        g_autofree char *line = progress_format(&progress, columns);
        assert_true(strlen(line) < columns);
    }
    progress.done = progress.total;
    progress.checks_left = 7;
    assert_text(progress_format(&progress, 0), "110/110 mutants, 4 survived, groups to check: 7");
}

static void report_an_error(Console *console) {
    console_error(console, "Café\033]0;\r\n\tfailed\r\n");
}

static void colours_only_a_terminal_that_wants_it(G_GNUC_UNUSED void **state) {
    assert_text(output_of(report_an_error, 80, ""), "\033[31merror: \033[0mCafé\uFFFD]0;\n\tfailed\n");
    assert_text(output_of(report_an_error, 80, "1"), "error: Café\uFFFD]0;\n\tfailed\n");
    assert_text(output_of(report_an_error, 0, ""), "error: Café\uFFFD]0;\n\tfailed\n");
}

static void note_during_a_run(Console *console) {
    console_progress(console, 0, 2, 0);
    console_note(console, "A %s", "note");
    console_progress(console, 2, 2, 1);
    console_progress(console, 1, 2, 0);
}

static void keeps_the_bar_below_notes_and_takes_it_away(G_GNUC_UNUSED void **state) {
    assert_text(output_of(note_during_a_run, 30, ""), "\r\033[K0/2 mutants, 0 survived"
                                                      "\r\033[KA note\n"
                                                      "\r\033[K0/2 mutants, 0 survived"
                                                      "\r\033[K");
    assert_text(output_of(note_during_a_run, 0, ""), "0/2 mutants, 0 survived\nA note\n2/2 mutants, 1 survived\n");
}

static void try_four_mutants(Console *console) {
    console_set_progress(console, PROGRESS_DOTS);
    for (Status status = STATUS_KILLED; status <= STATUS_SURVIVED; status++) {
        console_verdict(console, status);
        console_progress(console, status, 4, 0);
    }
    console_note(console, "A note");
    console_verdict(console, STATUS_RUNTIME_ERROR);
}

static void dots_take_the_place_of_the_bar(G_GNUC_UNUSED void **state) {
    assert_text(output_of(try_four_mutants, 0, ""), ".TS\nA note\nE\n");
    assert_text(output_of(try_four_mutants, 3, "1"), ".T\nS\nA note\nE\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shows_what_needs_action_then_the_score),
        cmocka_unit_test(counts_many_uncovered_mutants_by_file),
        cmocka_unit_test(gives_full_marks_only_when_nothing_was_missed),
        cmocka_unit_test(lists_paths_from_the_current_folder),
        cmocka_unit_test(marks_the_span_by_screen_columns),
        cmocka_unit_test(cuts_an_excerpt_to_the_screen),
        cmocka_unit_test(keeps_control_characters_out_of_findings),
        cmocka_unit_test(fits_progress_to_the_screen),
        cmocka_unit_test(colours_only_a_terminal_that_wants_it),
        cmocka_unit_test(dots_take_the_place_of_the_bar),
        cmocka_unit_test(keeps_the_bar_below_notes_and_takes_it_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
