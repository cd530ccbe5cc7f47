// Tests the reading of .runsettings files, and the merging of xUnit's settings.
#include "base/error.h"
#include "folder_files.h"
#include "setup/xunit_settings.h"
#include "temp_folder.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static const char sample[] =
    "\xEF\xBB\xBF<?xml version='1.0'?><!-- <TestCaseFilter>old</TestCaseFilter> --><RunSettings>"
    "<RunConfiguration><EnvironmentVariables><A> é=&lt;1&gt;</A><B/><C><![CDATA[<&>]]></C></EnvironmentVariables>"
    "<TestCaseFilter>\n a&amp;b </TestCaseFilter></RunConfiguration>"
    "<Other><TestCaseFilter>not this</TestCaseFilter></Other>"
    "<xUnit><FailSkips> True </FailSkips><Seed>7</Seed><Culture>de</Culture></xUnit></RunSettings>";

static void it_reads_utf8_and_utf16(void **state) {
    g_autofree char *path = g_build_filename(*state, "a.runsettings", NULL);
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    for (gsize i = 0; i < G_N_ELEMENTS(encodings); i++) {
        gsize length = 0;
        g_autofree char *bytes = g_convert(sample, -1, encodings[i], "UTF-8", NULL, &length, NULL);
        assert_true(g_file_set_contents(path, bytes, (gssize)length, NULL));
        g_autoptr(RunSettings) settings = run_settings_load(path, NULL);
        assert_non_null(settings);
        assert_string_equal(settings->filter, "a&b");
        assert_int_equal(settings->variables->len, 3);
        assert_string_equal(settings->variables->pdata[0], "A= é=<1>");
        assert_string_equal(settings->variables->pdata[1], "B=");
        assert_string_equal(settings->variables->pdata[2], "C=<&>");
    }
}

static void a_broken_file_is_named(void **state) {
    g_autofree char *path = g_build_filename(*state, "a.runsettings", NULL);
    static const char *const texts[] = {"", "{}", "<RunSettings>", "<RunSettings></a>", "<Project/>", "\xFF\xFE<"};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(GError) error = NULL;
        folder_put(*state, "a.runsettings", texts[i]);
        assert_null(run_settings_load(path, &error));
        assert_int_equal(error_exit_code(error), EXIT_USAGE);
        assert_non_null(strstr(error->message, path));
    }
}

static void later_files_override_xunit_runner_json(void **state) {
    g_autofree char *path = g_build_filename(*state, "a.runsettings", NULL);
    g_autofree char *assembly = g_build_filename(*state, "A.dll", NULL);
    folder_put(*state, "a.runsettings", sample);
    folder_put(*state, "xunit.runner.json", "{/* note */ \"failSkips\": false, \"failWarns\": true,}");
    g_autoptr(RunSettings) settings = run_settings_load(path, NULL);
    g_autoptr(json_object) config = json_tokener_parse("{\"culture\": \"fr\"}");
    g_autoptr(json_object) merged = xunit_settings_merge(assembly, settings, config);
    assert_string_equal(json_object_to_json_string_ext(merged, JSON_C_TO_STRING_PLAIN),
                        "{\"failskips\":true,\"failwarns\":true,\"seed\":7,\"culture\":\"fr\"}");
    assert_null(xunit_settings_merge(assembly, NULL, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(it_reads_utf8_and_utf16),
        TEST_IN_FOLDER(a_broken_file_is_named),
        TEST_IN_FOLDER(later_files_override_xunit_runner_json),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
