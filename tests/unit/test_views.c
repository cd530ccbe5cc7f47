// The table, the tree, SARIF, and what is said of one mutant.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <string.h>

#include "base/json_value.h"
#include "folder_files.h"
#include "report/advice.h"
#include "report/agent_json.h"
#include "report/findings.h"
#include "report/reporters.h"
#include "temp_folder.h"

static const ResultFile files[] = {
    {"a/b/Long name #1.cs", "a >= b"}, {"a/é.cs", "void F() { G(); H(); }"}, {"z.cs", "x"}};
static const ResultTest test = {"Runs", "T.cs", 4};
static const ResultMutant mutants[] = {
    {"m1", 0, 0, 6, {1, 1}, {1, 7}, "relational", "", ">= => >", "a > b", STATUS_SURVIVED, .killer = NO_TEST},
    {"m2", 0, 0, 6, {1, 1}, {1, 7}, "relational", "", ">= => <", "a < b", STATUS_KILLED, .killer = 0},
    {"m3", 1, 9, 22, {1, 10}, {1, 23}, "block", "", "{ ... }", "{}", STATUS_IGNORED, .killer = NO_TEST, .body_of = "F"},
    {"m4", 1, 11, 15, {1, 12}, {1, 16}, "statement", "", "{0} [a](b)", ";", STATUS_SURVIVED, .killer = NO_TEST},
    {"m5", 2, 0, 1, {1, 1}, {1, 2}, "math", "", "x => y", "y", STATUS_NO_COVERAGE, .killer = NO_TEST},
};

static Results results_in(const char *root) {
    return (Results){root, files, &test, mutants, G_N_ELEMENTS(files), 1, G_N_ELEMENTS(mutants), NULL};
}

static char *text_of(AppendText *append, Screen screen) {
    Results results = results_in("/shop");
    GString *out = g_string_new(NULL);
    append(out, &screen, &(Report){&results, {80, 50, 0}, .folder = "/shop"});
    return g_string_free(out, FALSE);
}

static void assert_prints(AppendText *append, guint columns, const char *expected) {
    g_autofree char *text = text_of(append, (Screen){.columns = columns});
    assert_string_equal(text, expected);
}

static void the_table_has_a_row_for_each_file(G_GNUC_UNUSED void **state) {
    assert_prints(reporter_find("ClearText")->append, 0,
                  "File                   Score  Survived  NoCoverage  Killed  Timeout   Other\n"
                  "a/b/Long name #1.cs   50.00%         1           0       1        0       0\n"
                  "a/é.cs                 0.00%         1           0       0        0       1\n"
                  "z.cs                   0.00%         0           1       0        0       0\n"
                  "All files             25.00%         2           1       1        0       1\n\n");
    g_autofree char *coloured = text_of(reporter_find("cleartext")->append, (Screen){100, TRUE});
    assert_non_null(strstr(coloured, "\033[33m50.00%"));
    assert_non_null(strstr(coloured, "\033[31m25.00%"));
}

static void the_tree_has_every_folder_and_mutant(G_GNUC_UNUSED void **state) {
    assert_prints(reporter_find("cleartexttree")->append, 0,
                  "All files 1/4 25.00%\n"
                  "├── a 1/3 33.33%\n"
                  "│   ├── b 1/2 50.00%\n"
                  "│   │   └── Long name #1.cs 1/2 50.00%\n"
                  "│   │       ├── 1:1 Survived m1 >= => >\n"
                  "│   │       └── 1:1 Killed m2 >= => <\n"
                  "│   └── é.cs 0/1 0.00%\n"
                  "│       ├── 1:10 Ignored m3 { ... }\n"
                  "│       └── 1:12 Survived m4 {0} [a](b)\n"
                  "└── z.cs 0/1 0.00%\n"
                  "    └── 1:1 NoCoverage m5 x => y\n\n");
}

static void assert_fits(const char *reporter, guint columns) {
    g_autofree char *text = text_of(reporter_find(reporter)->append, (Screen){.columns = columns});
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        assert_in_range(screen_text_columns(*line), 0, columns - 1);
}

static void both_fit_a_narrow_screen(G_GNUC_UNUSED void **state) {
    for (guint columns = 10; columns < 90; columns++) {
        assert_fits("cleartext", columns);
        assert_fits("cleartexttree", MAX(columns, 32));
    }
}

static void assert_at(json_object *log, const char *pointer, const char *expected) {
    json_object *value = NULL;
    assert_int_equal(json_pointer_getf(log, &value, "/runs/0/%s", pointer), 0);
    assert_string_equal(json_object_get_string(value), expected);
}

static void sarif_locates_what_the_tests_miss(void **state) {
    folder_put(*state, ".git", "");
    g_autofree char *root = g_build_filename(*state, "src", NULL), *path = g_build_filename(*state, "log.sarif", NULL);
    Results results = results_in(root);
    assert_true(reporter_find("sarif")->write(&(Report){.results = &results}, path, NULL));
    g_autoptr(json_object) log = json_object_from_file(path);
    assert_at(log, "results/0/locations/0/physicalLocation/artifactLocation/uri", "src/a/b/Long%20name%20%231.cs");
    assert_at(log, "results/0/locations/0/physicalLocation/region/endColumn", "7");
    assert_at(log, "results/0/partialFingerprints/allele~1v1", "m1");
    assert_at(log, "results/1/message/text", "No test notices mutant m4: {{0}} \\[a\\](b)");
    assert_at(log, "results/2/level", "note");
    assert_at(log, "results/2/ruleIndex", "2");
    assert_at(log, "tool/driver/rules/2/id", "math");
}

static void one_mutant_is_shown_with_its_diff_and_advice(G_GNUC_UNUSED void **state) {
    assert_prints(findings_append_detail, 0,
                  "a/b/Long name #1.cs:1:1: Survived: >= => > [relational m1]\n\n"
                  "--- a/b/Long name #1.cs\n+++ a/b/Long name #1.cs\n@@ -1,1 +1,1 @@\n"
                  "-a >= b\n\\ No newline at end of file\n+a > b\n\\ No newline at end of file\n\n"
                  "A test must check the outcome when the two sides of `a >= b` are equal.\n");
    Results results = results_in("/shop");
    assert_null(advice_for(&results, &mutants[1]));
    g_autofree char *advice = advice_for(&results, &mutants[4]);
    assert_string_equal(advice,
                        "A test must reach this code, and check the outcome on an input for which `x` and `y` differ.");
}

static void its_tests_are_sorted_and_only_a_terminal_gets_fewer(G_GNUC_UNUSED void **state) {
    ResultTest tests[12];
    guint32 numbers[G_N_ELEMENTS(tests)];
    for (guint i = 0; i < G_N_ELEMENTS(tests); i++)
        tests[numbers[i] = i] = (ResultTest){"Runs", i % 2 ? "A.cs" : "B.cs", 20 - i};
    ResultMutant mutant = mutants[0];
    mutant.covered_by = numbers;
    mutant.covered_by_count = G_N_ELEMENTS(tests);
    Results results = {"/shop", files, tests, &mutant, G_N_ELEMENTS(files), G_N_ELEMENTS(tests), 1, NULL};
    for (guint columns = 0; columns <= 80; columns += 80) {
        g_autoptr(GString) out = g_string_new(NULL);
        findings_append_detail(out, &(Screen){.columns = columns}, &(Report){&results, .folder = "/shop"});
        assert_non_null(strstr(out->str, "Reached by 12 tests:\n  A.cs:9: Runs\n  A.cs:11: Runs\n"));
        assert_non_null(strstr(out->str, columns ? "B.cs:16: Runs\n  and 2 more" : "B.cs:20: Runs\n\nA test must"));
    }
}

// Programs depend on these names. A change needs a new AGENT_JSON_VERSION.
static void the_json_summary_keeps_its_form(G_GNUC_UNUSED void **state) {
    g_autofree char *text = text_of(agent_json_append_summary, (Screen){80, TRUE});
    g_autofree char *start = g_strdelimit(g_strndup(text, (gsize)(strstr(text, "A test must") - text)), "\"", '\'');
    assert_string_equal(start,
                        "{'version':1,'score':25.00,'counts':{'Pending':0,'Killed':1,'Timeout':0,'Survived':2,"
                        "'NoCoverage':1,'CompileError':0,'RuntimeError':0,'Ignored':1},"
                        "'hollowMethods':[{'name':'F','file':'a/é.cs','line':1,'id':'m3','proved':false}],"
                        "'mutants':[{'id':'m1','status':'Survived','file':'a/b/Long name #1.cs','line':1,'column':1,"
                        "'operator':'relational','change':'>= => >','advice':'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_table_has_a_row_for_each_file),
        cmocka_unit_test(the_tree_has_every_folder_and_mutant),
        cmocka_unit_test(both_fit_a_narrow_screen),
        TEST_IN_FOLDER(sarif_locates_what_the_tests_miss),
        cmocka_unit_test(one_mutant_is_shown_with_its_diff_and_advice),
        cmocka_unit_test(its_tests_are_sorted_and_only_a_terminal_gets_fewer),
        cmocka_unit_test(the_json_summary_keeps_its_form),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
