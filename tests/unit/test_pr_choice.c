// The scopes and the changes of a pull request, and what is chosen from them.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <string.h>

#include "folder_files.h"
#include "mangle.h"
#include "platform/files.h"
#include "pr/choice_text.h"
#include "pr/scopes_file.h"
#include "pr/sketch.h"
#include "pr/solution_scopes.h"
#include "temp_folder.h"

// Here and below, ' stands for ".
static const char three_scopes[] =
    "{'limits': {'maxScopesPerPullRequest': 2, 'maxFilesPerScope': 2},\n"
    " 'defaults': {'configuration': 'Release', 'reporters': ['html'], 'thresholds': {'break': 10}},\n"
    " 'scopes': [\n"
    "  {'name': 'web', 'priority': 2, 'project': 'Web.csproj', 'workingDirectory': 'src/Web.Tests',\n"
    "   'sourceRoot': 'src/Web', 'testRoots': ['src/Web.Tests'], 'fullTriggerRoots': ['src/Gen'],\n"
    "   'priorityFiles': ['Page.razor', 'P.cs', 'Q.cs', 'R.cs']},\n"
    "  {'name': 'api', 'priority': 2, 'project': 'Api.csproj', 'workingDirectory': 'src/Api.Tests',\n"
    "   'sourceRoot': 'src/Api'},\n"
    "  {'name': 'core', 'priority': -1, 'project': 'Core.csproj', 'workingDirectory': 'src/Core.Tests',\n"
    "   'sourceRoot': './src\\\\Core/'}]}\n";

static char *quoted(const char *text) {
    return g_strdelimit(g_strdup(text), "'", '"');
}

static Scopes *read_scopes(const char *folder, const char *name, const char *text, GError **error) {
    g_autofree char *json = quoted(text);
    g_autofree char *top = files_resolve(folder);
    g_autofree char *path = g_build_filename(top, name, NULL);
    folder_put(top, name, json);
    return scopes_file_read(path, top, error);
}

static GArray *read_touches(const char *text, GError **error) {
    g_autofree char *json = quoted(text);
    return touches_parse(json, "changes", error);
}

// "core diff A.cs B.cs; web full; -api -core::path"
static void assert_choice(const Scopes *scopes, const char *folder, const char *changes, const char *expected) {
    g_autoptr(GArray) touches = read_touches(changes, NULL);
    g_autoptr(Choice) choice = choice_new(scopes, touches, folder, ".github/workflows/own.yml");
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < choice->picks->len; i++) {
        const Pick *pick = &g_array_index(choice->picks, Pick, i);
        g_string_append_printf(text, "%s %s", pick->scope->name, pick->is_full ? "full" : "diff");
        for (guint j = 0; j < pick->files->len; j++)
            g_string_append_printf(text, " %s", (char *)pick->files->pdata[j]);
        g_string_append(text, "; ");
    }
    for (guint i = 0; i < choice->omitted_scopes->len; i++)
        g_string_append_printf(text, "-%s ", (char *)choice->omitted_scopes->pdata[i]);
    for (guint i = 0; i < choice->omitted_files->len; i++)
        g_string_append_printf(text, "-%s ", (char *)choice->omitted_files->pdata[i]);
    assert_string_equal(g_strchomp(text->str), expected);
}

static void each_rule_of_the_choice_holds(void **state) {
    static const char *const present[] = {"src/Core/A.cs", "src/Core/B.cs", "src/Core/c/C.cs", "src/Core/Core.csproj"};
    static const char everything[] = "core full; api full; -web";
    static const char *const cases[][2] = {
        {"README.md\nsrc/CoreX/A.cs\nsrc/core/A.cs\nsamples/Directory.Build.props\nsrc/my.global.json", ""},
        {"src\\Core\\B.cs\r\n\r\nsrc/Core/A.cs\r\nsrc/Core/A.cs", "core diff A.cs B.cs;"},
        {"[{'filename': 'src/Core/A.cs', 'additions': 1, 'deletions': 1},"
         " {'filename': 'src/Core/Core.csproj', 'additions': 90}, {'filename': 'src/Core/B.cs', 'additions': 1},"
         " {'filename': 'src/Core/c/C.cs', 'deletions': 3, 'previous_filename': 'src/Core/Old.cs'}]",
         "core diff c/C.cs A.cs; -core::src/Core/B.cs -core::src/Core/Old.cs"},
        {"src/Web.Tests/T.cs", "web diff P.cs Q.cs;"},
        {"src/Gen/G.cs\nsrc/Core/A.cs", "core diff A.cs; web full P.cs Q.cs;"},
        {"src/Web/Gone.cs\nsrc/Api/Gone.cs\nsrc/Core/A.cs", "core diff A.cs; api diff; -web -api::src/Api/Gone.cs"},
        {"global.json", everything},
        {".config/dotnet-tools.json", everything},
        {"src/Directory.Build.props", everything},
        {"Directory.Packages.props", everything},
        {"scripts/mutation/notes.md", everything},
        {".github/workflows/mutation-testing.yml", everything},
        {".github/workflows/own.yml", everything},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(present); i++)
        folder_put(*state, present[i], "");
    g_autoptr(Scopes) scopes = read_scopes(*state, USUAL_SCOPES_FILE, three_scopes, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_choice(scopes, *state, cases[i][0], cases[i][1]);

    g_autoptr(Scopes) at_top = read_scopes(*state, "scopes.json", three_scopes, NULL);
    assert_choice(at_top, *state, "README.md", "");
    assert_choice(at_top, *state, "scopes.json", everything);
}

static void a_scopes_file_reads_the_same_however_it_was_saved(void **state) {
    g_autoptr(GString) text = g_string_new(three_scopes);
    g_string_replace(text, "\n", " // note\r\n\r\n", 0);
    g_string_replace(text, "'sourceRoot'", "'SourceRoot'", 0);
    g_string_replace(text, "'limits'", "'$schema': 'none', 'limits'", 0);
    g_autoptr(Scopes) scopes = read_scopes(*state, "s.json", g_string_prepend(text, "\xEF\xBB\xBF")->str, NULL);
    assert_memory_equal(&scopes->limits, (&(PrLimits){2, 2, 10, 2}), sizeof(PrLimits));
    assert_string_equal(scopes_find(scopes, "Core")->source_root, "src/Core");
    g_ptr_array_add(scopes->flags, NULL);
    g_autofree char *flags = g_strjoinv(" ", (char **)scopes->flags->pdata);
    assert_string_equal(flags, "--configuration=Release --reporter=html --break-at=10");
}

static void a_fault_in_a_scopes_file_has_its_line(void **state) {
    static const char *const cases[][3] = {
        {"'maxFilesPerScope': 2", "'maxFilesPerScope': 0", ":1: 'maxFilesPerScope' must be from 1"},
        {"'html'", "'Dashboard'", ":2: 'reporters' has dashboard"},
        {"'testRoots'", "'testRoot'", ":5: 'testRoot' is no key. Did you mean 'testRoots'?"},
        {"['src/Gen']", "'src/Gen'", ":5: 'fullTriggerRoots' must be a list"},
        {"'api'", "'WEB'", ":7: 'name' is also that"},
        {"'api'", "'../api'", ":7: 'name' must suit a folder"},
        {"'project': 'Api.csproj', ", "", ":7: 'project' is missing"},
        {"'src/Api'}", "'src/../../Api'}", ":8: 'sourceRoot' has a path that is absolute or leads outside"},
        {"-1", "'first'", ":9: 'priority' must be a whole number"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) text = g_string_new(three_scopes);
        g_autoptr(GError) error = NULL;
        assert_int_equal(g_string_replace(text, cases[i][0], cases[i][1], 0), 1);
        assert_null(read_scopes(*state, "s.json", text->str, &error));
        if (!strstr(error->message, cases[i][2]))
            fail_msg("%s", error->message);
    }
}

static void changes_come_in_several_forms(G_GNUC_UNUSED void **state) {
    static const char *const same[] = {
        "é.cs\n[id].cs\n",
        "# Changed\n#\né.cs\n\n[id].cs",
        "[id].cs\r\n  './\\303\\251.cs'",
        "[{'filename': 'é.cs'}]\n[{'filename': '[id].cs', 'previous_filename': null}]\n",
        " [[{'filename': 'é.cs', 'previous_filename': '[id].cs'}], []]",
    };
    static const char *const wrong[] = {"/etc/a.cs", "[{'path': 'a.cs'}]", "{'message': 'Not Found'}", "[{'filename'"};
    for (gsize i = 0; i < G_N_ELEMENTS(same); i++) {
        g_autoptr(GArray) touches = read_touches(same[i], NULL);
        assert_int_equal(touches->len, 2);
        assert_string_equal(g_array_index(touches, Touch, 0).path, "[id].cs");
        assert_string_equal(g_array_index(touches, Touch, 1).path, "é.cs");
    }
    for (gsize i = 0; i < G_N_ELEMENTS(wrong); i++)
        assert_null(read_touches(wrong[i], NULL));
}

static void damaged_input_is_refused_or_gives_one_line_for_each_output(void **state) {
    static const char *const lists[] = {
        "[{'filename': 'src/Web/a\\nb.cs', 'additions': 3, 'previous_filename': 'src/Api/b.cs'}][[{'filename': 'c'}]]",
        "src/Core/A.cs\n'src/Web/\\t\\303.cs'\nglobal.json\n",
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    guint accepted = 0;
    for (guint round = 0; round < 2000; round++) {
        g_autofree char *file = round % 4 == 0 ? mangle(random, three_scopes) : g_strdup(three_scopes);
        g_autofree char *list = mangle(random, lists[g_rand_boolean(random)]);
        g_autoptr(GError) error = NULL;
        g_autoptr(Scopes) scopes = read_scopes(*state, "s.json", file, &error);
        g_autoptr(GArray) touches = scopes ? read_touches(list, &error) : NULL;
        assert_true(!touches != !error);
        if (!touches)
            continue;
        accepted++;
        g_autoptr(Choice) choice = choice_new(scopes, touches, *state, NULL);
        g_autofree char *outputs = choice_outputs(choice, &scopes->limits);
        g_autofree char *summary = choice_summary(choice, &scopes->limits);
        assert_true(g_regex_match_simple("\\A([a-z_]+=[^\\r\\n]+\\n){8}\\z", outputs, 0, 0));
        assert_true(g_regex_match_simple("\\A## .*\\n\\n(- [^\\r\\n]+\\n){5}\\z", summary, 0, 0));
    }
    assert_in_range(accepted, 200, 1800);
}

static void each_tested_project_of_a_solution_is_a_scope(void **state) {
    static const char *const texts[] = {
        "project=/r/Shop.csproj\nuses=/r/gen/Gen.csproj\nruns=/r/gen/Gen.csproj\nuses=/outside/Far.csproj\n",
        "project=/r/gen/Gen.csproj\nuses=/r/Shop.csproj\n",
        "project=/r/other/Shop.csproj\npackage=xunit\nis_test=false\n",
        "project=/r/sample/Sample.csproj\npackage=xunit.assert\nuses=/r/Shop.csproj\n",
        "project=/r/tests/a/A.csproj\nis_test=\npackage=XUnit.v3\nuses=/r/Shop.csproj\n",
        "project=/r/tests/b/B.csproj\r\nis_test=True\r\nuses=/r/gen/Gen.csproj\r\nuses=/r/other/Shop.csproj\r\n",
        "project=/outside/Far.csproj\n",
    };
    g_autoptr(GPtrArray) sketches = g_ptr_array_new_with_free_func((GDestroyNotify)sketch_free);
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        g_ptr_array_add(sketches, sketch_parse(texts[i]));
    g_autoptr(Scopes) scopes = solution_scopes_of(sketches, "/r");
    assert_int_equal(scopes->scopes->len, 3);
    assert_int_equal(scopes_find(scopes, "Shop")->test_projects->len, 2);
    assert_string_equal(scopes_find(scopes, "Shop-2")->working_folder, "tests/b");
    folder_put(*state, "Cart.cs", "");
    folder_put(*state, "gen/G.cs", "");
    assert_choice(scopes, *state, "Cart.cs\nsample/S.cs", "Shop diff Cart.cs;");
    assert_choice(scopes, *state, "gen/G.cs", "Gen diff G.cs; Shop full;");
    assert_choice(scopes, *state, "tests/b/T.cs", "Gen diff; Shop diff; -Shop-2");
}

int main(void) {
    const struct CMUnitTest cases[] = {
        TEST_IN_FOLDER(each_rule_of_the_choice_holds),
        TEST_IN_FOLDER(a_scopes_file_reads_the_same_however_it_was_saved),
        TEST_IN_FOLDER(a_fault_in_a_scopes_file_has_its_line),
        cmocka_unit_test(changes_come_in_several_forms),
        TEST_IN_FOLDER(damaged_input_is_refused_or_gives_one_line_for_each_output),
        TEST_IN_FOLDER(each_tested_project_of_a_solution_is_a_scope),
    };
    return cmocka_run_group_tests(cases, NULL, NULL);
}
