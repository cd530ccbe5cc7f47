// Tests configuration files, and what is generated from the option table.
#include "base/error.h"
#include "base/json_value.h"
#include "cli/command_line.h"
#include "cli/config_file.h"
#include "cli/option_json.h"
#include "cli/option_table.h"
#include "config/document.h"
#include "folder_files.h"
#include "report/reporters.h"
#include "temp_folder.h"

#include <glib/gstdio.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#define STRYKER(settings) "{'stryker-config': {" settings "}}"

static const char json_sample[] = "{ // \"first\": {\n"
                                  "  \"Logging\": {\"mutate\": 1},\n"
                                  "  /** second **/ \"stryker-config\": {\n"
                                  "\t\"mutate\": [\"**/*.cs\", \"!a//b/*.cs\"],\n"
                                  "    \"Test-Projects\": [\"..\\\\A\\\\A.csproj\", \"\"],\n"
                                  "    \"solution\": null, \"project\": \"\", \"concurrency\": 3,\n"
                                  "    \"mutation-level\": \"advanced\", \"reporters\": [\"Json\"],\n"
                                  "    \"thresholds\": {\"high\": 90, \"break\": 70,}, \"ignore-noise\": true\n"
                                  "  }\n"
                                  "} // last";
static const char yaml_sample[] = "# first\n"
                                  "shared: &limits {high: 90, break: 70}\n"
                                  "stryker-config:\n"
                                  "  mutate: ['**/*.cs', '!a//b/*.cs']\n"
                                  "  test-projects:\n"
                                  "    - ..\\A\\A.csproj\n"
                                  "  solution:\n"
                                  "  project: ~\n"
                                  "  concurrency: 3\n"
                                  "  mutation-level: advanced\n"
                                  "  reporters: Json\n"
                                  "  thresholds: *limits\n"
                                  "  ignore-noise: Yes\n";

static Options *parse(const char *folder, const char *line, GError **error) {
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    g_autoptr(Options) options = command_line_parse(words, error);
    return options && config_file_apply(options, folder, error) && options_check(options, error)
               ? g_steal_pointer(&options)
               : NULL;
}

static Options *load(const char *folder, const char *name, const char *text, const char *line, GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    Options *options = parse(folder, line, error);
    g_remove(path);
    return options;
}

static void assert_is_sample(const Options *options) {
    assert_non_null(options);
    assert_int_equal(options->mutate->len, 2);
    assert_string_equal(options->mutate->pdata[1], "!a//b/*.cs");
    assert_int_equal(options->test_projects->len, 1);
    assert_string_equal(options->test_projects->pdata[0], "../A/A.csproj");
    assert_null(options->solution);
    assert_null(options->project);
    assert_int_equal(options->concurrency, 3);
    assert_int_equal(options->level, LEVEL_ADVANCED);
    assert_int_equal(options->reporters->len, 1);
    assert_ptr_equal(options->reporters->pdata[0], reporter_find("json"));
    assert_memory_equal(&options->thresholds, (&(Thresholds){90, 60, 70}), sizeof(Thresholds));
    assert_true(options->ignored.ignores_noise);
}

static void files_read_alike_however_they_are_saved(void **state) {
    const char *const rows[][2] = {{"stryker-config.json", json_sample}, {"stryker-config.yml", yaml_sample}};
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Options) plain = load(*state, rows[i][0], rows[i][1], "run", NULL);
        assert_is_sample(plain);

        g_autoptr(GString) text = g_string_new(rows[i][1]);
        g_string_replace(text, "\n", "\r\n\r\n", 0);
        g_string_replace(text, "first", "premi\xE8re", 0);
        g_autoptr(Options) windows = load(*state, rows[i][0], g_string_prepend(text, "\xEF\xBB\xBF")->str, "run", NULL);
        assert_is_sample(windows);

        gsize length = 0;
        g_autofree char *wide = g_convert(rows[i][1], -1, "UTF-16", "UTF-8", NULL, &length, NULL);
        g_autofree char *path = g_build_filename(*state, rows[i][0], NULL);
        assert_true(g_file_set_contents(path, wide, (gssize)length, NULL));
        g_autoptr(Options) utf16 = parse(*state, "run", NULL);
        assert_is_sample(utf16);
        g_remove(path);
    }
}

static void what_is_printed_reads_back_the_same(void **state) {
    g_autoptr(Options) first = load(*state, "stryker-config.yaml", yaml_sample, "config", NULL);
    g_autofree char *printed = option_json_settings(first);
    g_autoptr(Options) second = load(*state, "allele.json", printed, "run", NULL);
    assert_is_sample(second);
}

static void a_flag_replaces_its_key_and_leaves_the_others(void **state) {
    g_autoptr(Options) options = load(*state, "stryker-config.json", json_sample, "run -m B.cs -b 10", NULL);
    assert_int_equal(options->mutate->len, 1);
    assert_string_equal(options->mutate->pdata[0], "B.cs");
    assert_int_equal(options->thresholds.break_at, 10);
    assert_int_equal(options->thresholds.high, 90);
}

static void only_one_file_counts(void **state) {
    folder_put(*state, "stryker-config.yaml", "stryker-config: {concurrency: 5, project: P}");
    folder_put(*state, "other.json", STRYKER("'concurrency': 7"));
    g_autoptr(Options) own = load(*state, "allele.json", "{'$schema': 'x', 'concurrency': 6}", "run", NULL);
    assert_int_equal(own->concurrency, 6);
    assert_null(own->project);
    g_autoptr(Options) past_empty = load(*state, "allele.json", "", "config", NULL);
    assert_int_equal(past_empty->concurrency, 5);
    g_autofree char *line = g_strdup_printf("run -f %s/other.json", (char *)*state);
    g_autoptr(Options) named = parse(*state, line, NULL);
    assert_int_equal(named->concurrency, 7);
}

static void stryker_settings_keep_their_meaning(void **state) {
    const char *text = STRYKER("'break-on-initial-test-failure': false, 'report-file-name': 'a.b.html',"
                               "'coverage-analysis': 'all', 'baseline': {'enabled': false, 'provider': 'S3'},"
                               "'verbosity': 'trace', 'disable-mix-mutants': true, 'additional-timeout': 900");
    g_autoptr(Options) options = load(*state, "stryker-config.json", text, "run --with-baseline:main --diag", NULL);
    assert_null(options);
    options = load(*state, "stryker-config.json", text, "run --diag -t mtp", NULL);
    assert_true(options->skips_failing_tests);
    assert_true(options->uses_coverage);
    assert_string_equal(options->report_name, "a.b");
    assert_int_equal(options->additional_timeout_ms, 900);
    assert_ptr_equal(options->reporters->pdata[0], reporter_find("html"));
    g_autoptr(Options) strict = load(*state, "stryker-config.json", text, "run --break-on-initial-test-failure", NULL);
    assert_false(strict->skips_failing_tests);
}

// All the keys that `dotnet stryker init` writes in version 5.1.
static void every_stryker_key_is_known(void **state) {
    const char *text = STRYKER(
        "'project-info': {'name': '', 'module': '', 'version': ''}, 'concurrency': 1, 'mutation-level': 'Standard',"
        "'additional-timeout': 10000, 'timeout-ratio': 1.1, 'mutate': ['**/*'], 'solution': null, 'project': '',"
        "'configuration': null, 'target-framework': null, 'coverage-analysis': 'perTest', 'disable-bail': false,"
        "'disable-mix-mutants': false, 'thresholds': {'high': 80, 'low': 60, 'break': 0}, 'verbosity': 'info',"
        "'reporters': ['Progress', 'Html'], 'since': {'enabled': false, 'ignore-changes-in': [], 'target': 'master'},"
        "'baseline': {'enabled': false, 'provider': 'disk', 'azure-fileshare-url': '', 's3-bucket-name': '',"
        "'s3-endpoint': '', 's3-region': '', 'fallback-version': 'master'}, 'dashboard-url': 'https://example.org',"
        "'test-projects': [], 'test-case-filter': '', 'test-runner': null, 'ignore-mutations': ['linq.Distinct'],"
        "'ignore-methods': [], 'report-file-name': 'mutation-report', 'break-on-initial-test-failure': false");
    g_autoptr(Options) options = load(*state, "stryker-config.json", text, "run", NULL);
    assert_non_null(options);
    assert_float_equal(options->timeout_ratio, 1.1, 1e-6);
    g_autofree char *printed = option_json_settings(options);
    assert_non_null(strstr(printed, "\"timeout-ratio\": 1.1,"));
}

static void since_follows_flag_and_section(void **state) {
    static const char *const rows[][3] = {
        {"{}", "run", "none"},
        {"{}", "run --since", "master"},
        {"{'since': {}}", "run", "master"},
        {"{'since': {'target': 'main'}}", "run", "main"},
        {"{'since': {'target': 'main', 'enabled': false}}", "run", "none"},
        {"{'since': {'target': 'main', 'enabled': false}}", "run --since", "main"},
        {"{'since': {'target': 'main'}}", "run --since:dev", "dev"},
        {"{'since': {'target': 'main'}, 'baseline': {}}", "run", "none"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Options) options = load(*state, "allele.json", rows[i][0], rows[i][1], NULL);
        assert_string_equal(options->since ? options->since : "none", rows[i][2]);
    }
}

static void nothing_is_uploaded_unasked(void **state) {
    g_autoptr(Options) all = load(*state, "allele.json", "{'reporters': ['All']}", "run", NULL);
    assert_true(g_ptr_array_find(all->reporters, reporter_find("markdown"), NULL));
    assert_false(g_ptr_array_find(all->reporters, reporter_find("dashboard"), NULL));
    g_autoptr(Options) list = load(*state, "allele.json", "{'reporters': ['dashboard']}", "list", NULL);
    assert_int_equal(list->reporters->len, 0);
}

static void mistakes_get_their_line(void **state) {
    static const char *const rows[][3] = {
        {"allele.json", "{\n/* a\nb */ 'mutation-levle': 1}",
         ":3: There is no key 'mutation-levle'. Did you mean 'mutation-level'?"},
        {"allele.json", "{'thresholds': {\n'low': 1,\n\n'brake': 2}}",
         ":4: There is no key 'thresholds.brake'. Did you mean 'thresholds.break'?"},
        {"allele.json", "{'treshold': {}}", "Did you mean 'thresholds'?"},
        {"allele.json", "{'break-at': 5}", "Did you mean 'thresholds.break'?"},
        {"allele.json", "{'solution-path': 'a'}", "Did you mean 'solution'?"},
        {"allele.json", "{'--mutate': 'a'}", "Did you mean 'mutate'?"},
        {"allele.json", "{'project-info': {'colour': 1}}", "no key 'project-info.colour'. 'allele options'"},
        {"allele.json", "{'colour': 1}", "no key 'colour'. 'allele options'"},
        {"allele.json", "{'x': {'low': 1},\n'stryker-config': {'thresholds': {\n'low': 101}},\n'low': 1}",
         ":3: thresholds.low does not take '101'"},
        {"allele.json", "{'concurrency': 1.5}", "Give a whole number"},
        {"allele.json", "{'project': ['a']}", "takes one value"},
        {"allele.json", "{'mutate': [['a']]}", "a list of texts"},
        {"allele.json", "{'ignore-noise': 2}", "true or false"},
        {"allele.json", "{'thresholds': 3}", "takes an object"},
        {"allele.json", "{\n'ignore-mutations': ['strung']}", "allele.json:2: "},
        {"allele.json", "{'thresholds': {'low': 50, 'break': 60}}", "above"},
        {"allele.json", "{'thresholds': {'high': 50, 'break': 60}}", "above --threshold-high (thresholds.high)"},
        {"allele.json", "{'timeout-ratio': 1}", "Give a number above 1"},
        {"allele.json", "{'timeout-ratio': '1,5'}", "Give a number above 1"},
        {"allele.json", "{'timeout-ratio': NaN}", "Give a number above 1"},
        {"allele.json", "{'baseline': {'provider': 'Dashboard'}}", "cache the .allele folder"},
        {"allele.json", "{'report-file-name': '../a'}", "not a path"},
        {"allele.json", "{\n'project': 'a'\n'solution': 'b'}", ":3: This is not JSON"},
        {"allele.json", "{}\n{}", ":2: This is not JSON"},
        {"allele.json", "[1]", "one object"},
        {"stryker-config.json", "{'mutate': []}", "an object named 'stryker-config'"},
        {"stryker-config.yml", "stryker-config:\n\n  reporter: [html]",
         ":3: There is no key 'reporter'. Did you mean 'reporters'?"},
        {"stryker-config.yml", "stryker-config:\n  mutate:\n  - **/a.cs", ":3: This is not YAML"},
        {"stryker-config.yml", "stryker-config:\n  mutate:\n  - !a.cs",
         ":3: Cannot read this YAML: a value that starts with '!'"},
        {"stryker-config.yml", "a: 1\n---\nb: 2", "second document"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(load(*state, rows[i][0], rows[i][1], "run", &error));
        assert_int_equal(error_exit_code(error), EXIT_USAGE);
        if (!strstr(error->message, rows[i][2]))
            fail_msg("%s gave: %s", rows[i][1], error->message);
    }
}

static void size_and_nesting_have_limits(void **state) {
    g_autofree char *deep = g_strnfill(DOCUMENT_MOST_BYTES, '[');
    g_autofree char *large = g_strnfill(DOCUMENT_MOST_BYTES + 1, ' ');
    const char *const rows[][3] = {{"allele.json", deep, "nesting too deep"},
                                   {"stryker-config.yml", deep, "nesting too deep"},
                                   {"allele.json", large, "larger than"}};
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(load(*state, rows[i][0], rows[i][1], "run", &error));
        assert_non_null(strstr(error->message, rows[i][2]));
    }
}

static void damaged_files_load_or_say_why_not(void **state) {
    static const char marks[] = "{}[]:,\"'\\/*&!#-\n ~?\xFF";
    g_autoptr(GRand) random = g_rand_new_with_seed(9);
    guint loaded = 0, rounds = 2000;
    for (guint i = 0; i < rounds; i++) {
        g_autoptr(GString) text = g_string_new(i % 2 ? json_sample : yaml_sample);
        for (gint edits = g_rand_int_range(random, 1, 4); edits > 0 && text->len > 0; edits--) {
            gint at = g_rand_int_range(random, 0, (gint)text->len), kind = g_rand_int_range(random, 0, 9);
            if (kind < 5)
                g_string_insert_c(text, at, marks[g_rand_int_range(random, 0, sizeof marks - 1)]);
            else
                g_string_erase(text, at, kind < 8 ? 1 : -1);
        }
        g_autoptr(GError) error = NULL;
        g_autoptr(Options) options =
            load(*state, i % 2 ? "allele.json" : "stryker-config.yml", text->str, "run", &error);
        assert_true(options ? !error : error_exit_code(error) == EXIT_USAGE);
        loaded += options != NULL;
    }
    assert_in_range(loaded, 1, rounds - 1);
}

static void rows_are_sound(G_GNUC_UNUSED void **state) {
    g_autoptr(Options) options = options_new();
    FOR_OPTIONS(option) {
        assert_true(option->flag || option->key);
        assert_true(g_str_has_suffix(option->help, "."));
        assert_int_equal(option->value == NULL, option->kind == TAKES_NOTHING);
        if (option->key)
            assert_ptr_equal(option_table_find(option->key), option);
        if (option->initial)
            assert_true(option_take(option, options, option->initial, NULL));
    }
    for (const Reporter *reporter = reporters; reporter->name; reporter++)
        assert_true(option_find_choice(option_table_find("--reporter"), reporter->name) >= 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(files_read_alike_however_they_are_saved),
        TEST_IN_FOLDER(what_is_printed_reads_back_the_same),
        TEST_IN_FOLDER(a_flag_replaces_its_key_and_leaves_the_others),
        TEST_IN_FOLDER(only_one_file_counts),
        TEST_IN_FOLDER(stryker_settings_keep_their_meaning),
        TEST_IN_FOLDER(every_stryker_key_is_known),
        TEST_IN_FOLDER(since_follows_flag_and_section),
        TEST_IN_FOLDER(nothing_is_uploaded_unasked),
        TEST_IN_FOLDER(mistakes_get_their_line),
        TEST_IN_FOLDER(size_and_nesting_have_limits),
        TEST_IN_FOLDER(damaged_files_load_or_say_why_not),
        cmocka_unit_test(rows_are_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
