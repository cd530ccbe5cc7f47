// Tests the command line.
#include "base/error.h"
#include "cli/command_line.h"
#include "cli/command_table.h"
#include "cli/help.h"
#include "run/outcome.h"
#include "temp_folder.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#define PARSE(...) command_line_parse((char *[]){__VA_ARGS__, NULL}, NULL)

static void defaults_need_no_flag(G_GNUC_UNUSED void **state) {
    g_autoptr(Options) options = PARSE("run");
    assert_string_equal(options->command->name, "run");
    assert_null(options->solution);
    assert_int_equal(options->level, LEVEL_STANDARD);
    assert_int_equal(options->isolation, ISOLATION_CLONE);
    assert_int_equal(options->concurrency, g_get_num_processors());
    assert_true(options->uses_coverage);
    assert_int_equal(options->verify_count, 0);
    assert_null(options->test_filter);
}

static void values_follow_a_space_or_an_equals_sign(G_GNUC_UNUSED void **state) {
    g_autoptr(Options) options = PARSE("list", "-m", "a.cs", "--mutate:!b.cs", "-c", "3", "-l", "bASIC", "-r", "json",
                                       "--reporter=json", "--test-case-filter=Name!=A", "--verify", "12", "--settings",
                                       "a b.runsettings", "--coverage-analysis", "off", "-p", "One", "-p", "Two");
    assert_string_equal(options->command->name, "list");
    assert_int_equal(options->mutate->len, 2);
    assert_string_equal(options->mutate->pdata[1], "!b.cs");
    assert_int_equal(options->concurrency, 3);
    assert_int_equal(options->level, LEVEL_BASIC);
    assert_int_equal(options->reporters->len, 1);
    assert_string_equal(options->test_filter, "Name!=A");
    assert_int_equal(options->verify_count, 12);
    assert_string_equal(options->settings, "a b.runsettings");
    assert_false(options->uses_coverage);
    assert_string_equal(options->project, "Two");
}

static void help_and_version_need_no_command(G_GNUC_UNUSED void **state) {
    g_autoptr(Options) nothing = command_line_parse((char *[]){NULL}, NULL);
    g_autoptr(Options) late = PARSE("run", "-h");
    g_autoptr(Options) version = PARSE("--version");
    assert_string_equal(nothing->command->name, "help");
    assert_string_equal(late->command->name, "help");
    assert_string_equal(version->command->name, "version");
}

static void help_explains_every_exit_code(G_GNUC_UNUSED void **state) {
    g_autoptr(Options) options = PARSE("--help");
    g_autofree char *help = help_text(options->arguments, NULL);
#define X(name, code, meaning) assert_non_null(strstr(help, meaning));
    EXIT_CODES(X)
#undef X
}

static void mistakes_are_named(G_GNUC_UNUSED void **state) {
    static const char *const rows[][2] = {
        {"walk", "no command 'walk'"},
        {"lsit", "Did you mean 'list'?"},
        {"init", "allele config FLAGS > allele.json"},
        {"--timings run", "command must come first"},
        {"--timings", "command must come first"},
        {"run --fast=1", "no flag --fast."},
        {"run --mutation-levl Basic", "Did you mean --mutation-level?"},
        {"operators -c 2", "does not take -c"},
        {"completions", "Write 'allele completions bash|zsh|fish'"},
        {"completions bash zsh", "'zsh' is one word too many"},
        {"run --msbuild-path x", "global.json"},
        {"run a.cs", "'a.cs' follows no flag"},
        {"run --mutate", "--mutate needs a value"},
        {"run --mutate=", "--mutate needs a value"},
        {"run --output --timings", "--output needs a value"},
        {"run --output -r json", "--output needs a value"},
        {"run --timings=yes", "takes no value"},
        {"run -l Huge", "Basic, Standard, Advanced, Complete"},
        {"run -r paper", "does not take 'paper'"},
        {"run -c 0", "a whole number from 1"},
        {"run -c -1", "a whole number from 1"},
        {"run -c 2x", "a whole number from 1"},
        {"run --verify all", "a whole number from 0"},
        {"run --test-case-filter a&", "a condition is missing"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_auto(GStrv) arguments = g_strsplit(rows[i][0], " ", -1);
        g_autoptr(GError) error = NULL;
        assert_null(command_line_parse(arguments, &error));
        assert_int_equal(error_exit_code(error), EXIT_USAGE);
        if (!strstr(error->message, rows[i][1]))
            fail_msg("'%s' gave: %s", rows[i][0], error->message);
    }
}

static void the_score_breaks_only_below_the_threshold(G_GNUC_UNUSED void **state) {
    Thresholds thresholds = {.break_at = 67};
    g_autoptr(GError) error = NULL;
    assert_true(score_check((Score){.detected = 67, .scored = 100}, &thresholds, NULL));
    assert_true(score_check((Score){.detected = 0, .scored = 0}, &thresholds, NULL));
    assert_false(score_check((Score){.detected = 66999, .scored = 100000}, &thresholds, &error));
    assert_int_equal(error_exit_code(error), 2);
}

static void the_timeout_options_set_the_clock(void **state) {
    g_autofree char *path = g_build_filename(*state, "switches", NULL);
    g_autoptr(Switchboard) switchboard = switchboard_new(path, 1, NULL);
    Baseline baseline = {.tests = &(Test){.worst_us = 2000}, .test_count = 1};
    Limits usual = outcome_allow(&baseline, NULL, switchboard);
    assert_true(usual.clock_us == 5008000);
    baseline.patience_us = 100;
    baseline.clock_factor = 1.5;
    Limits limits = outcome_allow(&baseline, NULL, switchboard);
    assert_true(limits.clock_us == 3100 && limits.busy_clock_us == 3100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_need_no_flag),
        cmocka_unit_test(values_follow_a_space_or_an_equals_sign),
        cmocka_unit_test(help_and_version_need_no_command),
        cmocka_unit_test(help_explains_every_exit_code),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(the_score_breaks_only_below_the_threshold),
        TEST_IN_FOLDER(the_timeout_options_set_the_clock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
