// The JSON and HTML reports, read back with a parser.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>

#include "base/json_value.h"
#include "report/reporters.h"
#include "temp_folder.h"

static const char awkward[] = "\"</script><!--<script>\" \\ \u2028 \t\r\n\x1b 😀";

static const ResultFile files[] = {{"Sum.cs", awkward}, {"Unmutated.cs", ""}, {"Sum.cs", awkward}};
static const ResultTest tests[] = {{"Adds", "A.cs", 9}, {"Broken \xFF name", "B.csproj", 0}, {"Carries", "A.cs", 20}};
static const ResultMutant mutants[] = {
    {.id = "a1",
     .start = {1, 2},
     .end = {3, 4},
     .name = "Arithmetic mutation",
     .change = "+ => -",
     .replacement = "a - b",
     .status = STATUS_KILLED,
     .reason = "Expected 3",
     .carries_state = TRUE,
     .killer = 2,
     .covered_by = (const guint32[]){0, 2},
     .covered_by_count = 2},
    {.id = "b2", .file = 2, .name = "String mutation", .status = STATUS_NO_COVERAGE, .killer = NO_TEST},
};
static const Results results = {"/shop", files, tests, mutants, 3, 3, 2, NULL};

static char *written(const char *format, const Results *run, const char *folder) {
    const Reporter *reporter = reporter_find(format);
    g_autofree char *path = g_build_filename(folder, "reports", reporter->file_name, NULL);
    char *text = NULL;
    assert_true(reporter->write(&(Report){run, {80, 60, 0}, .assets = folder}, path, NULL));
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    assert_true(g_utf8_validate(text, -1, NULL));
    return text;
}

static json_object *at(json_object *report, const char *pointer) {
    json_object *value = NULL;
    assert_int_equal(json_pointer_get(report, pointer, &value), 0);
    return value;
}

static void assert_json(json_object *report, const char *pointer, const char *single_quoted) {
    g_autoptr(json_object) expected = json_tokener_parse(single_quoted);
    assert_string_equal(json_object_to_json_string(at(report, pointer)), json_object_to_json_string(expected));
}

static void finds_reporters_in_any_letter_case(G_GNUC_UNUSED void **state) {
    assert_string_equal(reporter_find("Json")->file_name, "mutation-report.json");
    assert_string_equal(reporter_find("HTML")->file_name, "mutation-report.html");
    assert_null(reporter_find("xml"));
}

static void gitlab_gets_what_the_tests_miss(void **state) {
    ResultMutant both[] = {mutants[0], mutants[0]};
    both[1].status = STATUS_SURVIVED;
    Results run = results;
    run.mutants = both;
    g_autofree char *text = written("gitlab", &run, *state);
    g_autoptr(json_object) report = json_tokener_parse(text);
    assert_json(report, "",
                "[{'description': 'No test notices mutant a1: + => -', 'check_name': 'Arithmetic mutation',"
                "'fingerprint': 'a1', 'severity': 'major', 'location': {'path': 'Sum.cs', 'lines': {'begin': 1}}}]");
}

static void json_holds_the_whole_run(void **state) {
    g_autofree char *text = written("json", &results, *state);
    g_autoptr(json_object) report = json_tokener_parse(text);
    assert_json(report, "/projectRoot", "'/shop'");
    assert_json(report, "/framework/name", "'allele'");
    assert_json(report, "/thresholds", "{'high': 80, 'low': 60}");
    assert_int_equal(json_object_object_length(at(report, "/files")), 1);
    assert_string_equal(json_object_get_string(at(report, "/files/Sum.cs/source")), awkward);
    assert_json(report, "/files/Sum.cs/mutants/0",
                "{'id': 'a1', 'mutatorName': 'Arithmetic mutation', 'description': '+ => -', 'replacement': 'a - b',"
                " 'location': {'start': {'line': 1, 'column': 2}, 'end': {'line': 3, 'column': 4}},"
                " 'status': 'Killed', 'statusReason': 'Expected 3', 'static': true,"
                " 'killedBy': ['2'], 'coveredBy': ['0', '2']}");
    assert_json(report, "/files/Sum.cs/mutants/1/killedBy", "[]");
    assert_json(
        report, "/testFiles",
        "{'A.cs': {'tests': [{'id': '0', 'name': 'Adds', 'location': {'start': {'line': 9, 'column': 1}}},"
        "                    {'id': '2', 'name': 'Carries', 'location': {'start': {'line': 20, 'column': 1}}}]},"
        " 'B.csproj': {'tests': [{'id': '1', 'name': 'Broken \uFFFD name'}]}}");
}

static void json_of_an_empty_run_is_valid(void **state) {
    g_autofree char *text = written("json", &(Results){.project_root = "/shop"}, *state);
    g_autoptr(json_object) report = json_tokener_parse(text);
    assert_json(report, "/files", "{}");
}

static void html_holds_the_viewer_and_the_same_json_without_markup(void **state) {
    g_autofree char *viewer = g_build_filename(*state, "mutation-test-elements.js", NULL);
    assert_true(g_file_set_contents(viewer, "var viewer;", -1, NULL));
    g_autofree char *page = written("html", &results, *state);
    assert_non_null(strstr(page, "<script>\nvar viewer;\n</script>"));

    const char *data = strstr(page, "{\"schemaVersion\"");
    g_autofree char *before_any_markup = g_strndup(data, strcspn(data, "<"));
    g_autofree char *alone = written("json", &results, *state);
    g_autoptr(json_object) embedded = json_tokener_parse(before_any_markup);
    g_autoptr(json_object) expected = json_tokener_parse(alone);
    assert_non_null(embedded);
    assert_true(json_object_equal(embedded, expected));
}

static void html_names_a_missing_viewer(void **state) {
    g_autofree char *path = g_build_filename(*state, "report.html", NULL);
    g_autoptr(GError) error = NULL;
    assert_false(reporter_find("html")->write(&(Report){&results, .assets = *state}, path, &error));
    assert_non_null(strstr(error->message, "mutation-test-elements.js"));
    assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
}

static void a_failed_write_is_reported_and_keeps_the_old_report(void **state) {
    g_autofree char *path = g_build_filename(*state, "report.json", NULL);
    assert_true(g_file_set_contents(path, "old", -1, NULL));

    // A limit on file size stands in for a full disk.
    struct rlimit limit;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &limit), 0);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, limit.rlim_max});
    g_autoptr(GError) error = NULL;
    gboolean ok = reporter_find("json")->write(&(Report){&results, .assets = *state}, path, &error);
    setrlimit(RLIMIT_FSIZE, &limit);

    assert_false(ok);
    assert_non_null(strstr(error->message, path));
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    assert_string_equal(text, "old");
    g_autoptr(GDir) entries = g_dir_open(*state, 0, NULL);
    assert_string_equal(g_dir_read_name(entries), "report.json");
    assert_null(g_dir_read_name(entries));
}

int main(void) {
    const struct CMUnitTest cases[] = {
        TEST_IN_FOLDER(gitlab_gets_what_the_tests_miss),
        cmocka_unit_test(finds_reporters_in_any_letter_case),
        TEST_IN_FOLDER(json_holds_the_whole_run),
        TEST_IN_FOLDER(json_of_an_empty_run_is_valid),
        TEST_IN_FOLDER(html_holds_the_viewer_and_the_same_json_without_markup),
        TEST_IN_FOLDER(html_names_a_missing_viewer),
        TEST_IN_FOLDER(a_failed_write_is_reported_and_keeps_the_old_report),
    };
    return cmocka_run_group_tests(cases, NULL, NULL);
}
