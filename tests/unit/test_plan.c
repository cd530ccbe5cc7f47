// Tests which projects count as under test, from captures as MSBuild writes them.
#include "folder_files.h"
#include "project/graph.h"
#include "project/plan.h"
#include "temp_folder.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

// `output` is the assembly, and its first two folders name the project and the framework. "@" is the test's folder.
static void add_project(GPtrArray *projects, const char *folder, const char *output, const char *lines) {
    g_auto(GStrv) names = g_strsplit(output, "/", -1);
    g_autoptr(GString) capture = g_string_new(NULL);
    g_string_printf(capture, "project=@/%s/%s.csproj\nframework=%s\nassembly=@/%s\n%s\n", names[0], names[0], names[1],
                    output, lines);
    g_string_append(capture, "framework_family=.NETCoreApp\nframework_version=10.0");
    g_string_replace(capture, "@", folder, 0);
    folder_put(folder, "capture.project", capture->str);
    folder_put(folder, "capture.arguments", "");
    folder_put(folder, output, output);
    g_autofree char *path = g_build_filename(folder, "capture.project", NULL);
    g_ptr_array_add(projects, project_load(path, NULL));
}

static void assert_choice(GPtrArray *projects, const char *folder, PlanOptions options, const char *expected) {
    g_autofree char *entry = g_build_filename(folder, "All.sln", NULL);
    options.entry = entry;
    g_autoptr(Plan) plan = plan_new(projects, &options, NULL);
    assert_non_null(plan);
    g_autoptr(GString) targets = g_string_new(NULL);
    for (guint i = 0; i < plan->targets->len; i++) {
        const Project *target = plan->targets->pdata[i];
        g_string_append_printf(targets, "%s/%s ", target->name, target->framework);
    }
    assert_string_equal(targets->str, expected);
}

static void assert_targets(GPtrArray *projects, const char *folder, const char *expected) {
    graph_link(projects);
    assert_choice(projects, folder, (PlanOptions){0}, expected);
}

static GPtrArray *two_programs(const char *folder) {
    GPtrArray *projects = g_ptr_array_new_with_free_func((GDestroyNotify)project_free);
    add_project(projects, folder, "App/new/App.dll", "reference=@/Lib/old/Lib.dll\nbuilds=@/Tool/Tool.csproj");
    add_project(projects, folder, "Lib/old/Lib.dll", "");
    add_project(projects, folder, "Tool/new/Tool.dll", "");
    return projects;
}

static void a_program_that_tests_have_built_counts_but_not_its_build_tools(void **state) {
    g_autoptr(GPtrArray) projects = two_programs(*state);
    add_project(projects, *state, "Tests/new/Tests.dll", "is_test=true\nbuilds=@/App/App.csproj");
    assert_targets(projects, *state, "Lib/old App/new ");
}

static void tests_without_references_are_about_the_whole_solution(void **state) {
    g_autoptr(GPtrArray) projects = two_programs(*state);
    add_project(projects, *state, "Tests/new/Tests.dll", "is_test=true");
    assert_targets(projects, *state, "Lib/old App/new Tool/new ");
}

static void of_two_frameworks_the_one_in_the_output_counts(void **state) {
    g_autoptr(GPtrArray) projects = two_programs(*state);
    add_project(projects, *state, "Lib/new/Lib.dll", "");
    add_project(projects, *state, "Tests/new/Tests.dll",
                "is_test=true\nreference=@/Lib/new/Lib.dll\nreference=@/App/new/App.dll");
    folder_put(*state, "Tests/new/App.dll", "App/new/App.dll");
    folder_put(*state, "Tests/new/Lib.dll", "Lib/new/Lib.dll");
    assert_targets(projects, *state, "Lib/new App/new ");
}

static void settings_and_the_current_folder_narrow_a_solution(void **state) {
    g_autoptr(GPtrArray) projects = two_programs(*state);
    add_project(projects, *state, "Checks/new/Checks.dll", "is_test=true\nbuilds=@/Tool/Tool.csproj");
    add_project(projects, *state, "Tests/new/Tests.dll", "is_test=true\nbuilds=@/App/App.csproj");
    assert_targets(projects, *state, "Tool/new Lib/old App/new ");
    const Project *app = projects->pdata[0], *checks = projects->pdata[3], *tests = projects->pdata[4];
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    g_ptr_array_add(named, (gpointer)tests->path);
    assert_choice(projects, *state, (PlanOptions){.folder = checks->folder}, "Tool/new ");
    assert_choice(projects, *state, (PlanOptions){.tests = named, .folder = checks->folder}, "Lib/old App/new ");
    assert_choice(projects, *state, (PlanOptions){.tests = named, .folder = app->folder}, "App/new ");
    assert_choice(projects, *state, (PlanOptions){.project = "Lib", .folder = app->folder}, "Lib/old ");
    assert_choice(projects, *state, (PlanOptions){.project = "OOL.csproj"}, "Tool/new ");
}

static void make_program(Project *project) {
    g_strfreev(project->compiler_arguments);
    project->compiler_arguments = g_strsplit("/nologo /target:exe", " ", -1);
}

static void a_program_that_a_command_of_the_build_names_is_a_build_step(void **state) {
    g_autoptr(GPtrArray) projects = two_programs(*state);
    Project *app = projects->pdata[0], *library = projects->pdata[1], *tool = projects->pdata[2];
    add_project(projects, *state, "Tests/new/Tests.dll",
                "reference=@/App/new/App.dll\nreference=@/Lib/old/Lib.dll\nreference=@/Tool/new/Tool.dll");
    make_program(app);
    make_program(tool);
    folder_put(*state, "Tests/Tests.csproj", "<Exec Command='dotnet ../Tool/new/Tool.dll ../Lib/old/Lib.dll' />");
    graph_link(projects);
    assert_true(tool->is_build_step);
    assert_false(app->is_build_step);
    assert_false(library->is_build_step);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(a_program_that_tests_have_built_counts_but_not_its_build_tools),
        TEST_IN_FOLDER(tests_without_references_are_about_the_whole_solution),
        TEST_IN_FOLDER(of_two_frameworks_the_one_in_the_output_counts),
        TEST_IN_FOLDER(settings_and_the_current_folder_narrow_a_solution),
        TEST_IN_FOLDER(a_program_that_a_command_of_the_build_names_is_a_build_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
