#include "project/plan.h"

#include <string.h>

#include "base/error.h"
#include "base/paths.h"
#include "project/graph.h"

enum { OLDEST_RUNTIME = 8 };

static void suite_free(Suite *self) {
    g_ptr_array_unref(self->targets);
    g_free(self);
}

static void add_once(GPtrArray *array, gconstpointer item) {
    if (!g_ptr_array_find(array, item, NULL))
        g_ptr_array_add(array, (gpointer)item);
}

static gboolean is_named(const Project *project, const char *name) {
    g_autofree char *typed = g_strdelimit(g_strdup(name), "\\", '/');
    g_autofree char *path = g_canonicalize_filename(typed, NULL);
    g_autofree char *ending = g_strconcat("/", typed, NULL);
    return g_ascii_strcasecmp(project->name, name) == 0 || path_has_suffix(project->path, ending) ||
           g_str_equal(project->path, path) || g_str_equal(project->folder, path);
}

// Stryker.NET takes any part of a path. Here that holds only if no project has the name.
static gboolean has_part(const Project *project, const char *part) {
    g_autofree char *typed = g_strdelimit(g_ascii_strdown(part, -1), "\\", '/');
    g_autofree char *path = g_ascii_strdown(project->path, -1);
    return strstr(path, typed) != NULL;
}

// The projects whose code the tests load or start, or whose code runs while they or those are compiled.
static GPtrArray *projects_under_test(const Project *tests) {
    g_autoptr(GPtrArray) reached = graph_reach(tests);
    g_autoptr(GPtrArray) tools = g_ptr_array_new();
    for (guint i = 0; i < reached->len; i++)
        g_ptr_array_extend_and_steal(tools, graph_tools(reached->pdata[i]));
    g_autoptr(GPtrArray) started = g_ptr_array_new();
    for (guint i = 0; i < tests->starts->len; i++)
        g_ptr_array_extend_and_steal(started, graph_reach(tests->starts->pdata[i]));
    GPtrArray *targets = g_ptr_array_new();
    for (guint i = 0; i < reached->len; i++) {
        const Project *project = reached->pdata[i];
        gboolean is_tool = g_ptr_array_find(tools, project, NULL);
        if (project->is_test ||
            !(is_tool || project_loads(tests, project->assembly) || g_ptr_array_find(started, project, NULL)))
            continue;
        // Of two assemblies with one name, the tests get the later.
        if (!graph_is_outranked(tests, reached, project))
            g_ptr_array_add(targets, (gpointer)project);
        else if (is_tool)
            g_ptr_array_insert(targets, 0, (gpointer)project);
    }
    return targets;
}

static gboolean names_tests(const PlanOptions *options) {
    return options->tests && options->tests->len > 0;
}

static gboolean is_wanted(const Project *tests, const PlanOptions *options) {
    if (names_tests(options))
        return g_ptr_array_find_with_equal_func((GPtrArray *)options->tests, tests->path, g_str_equal, NULL);
    return !path_has_suffix(options->entry, ".csproj") || g_str_equal(tests->path, options->entry);
}

// Each test project once: for the framework asked for, or else its newest.
static void choose_suites(Plan *self, const GPtrArray *projects, const PlanOptions *options) {
    for (guint i = 0; i < projects->len; i++) {
        const Project *project = projects->pdata[i];
        if (!project->is_test || project->dotnet_major < OLDEST_RUNTIME || !is_wanted(project, options) ||
            (options->framework && g_ascii_strcasecmp(project->framework, options->framework) != 0))
            continue;
        Suite *suite = self->suites->len ? self->suites->pdata[self->suites->len - 1] : NULL;
        if (suite && g_str_equal(suite->project->path, project->path)) {
            suite->had_choice |= !g_str_equal(suite->project->framework, project->framework);
            if (project->dotnet_major > suite->project->dotnet_major)
                suite->project = project;
        } else {
            suite = g_new0(Suite, 1);
            suite->project = project;
            g_ptr_array_add(self->suites, suite);
        }
    }
    for (guint i = 0; i < self->suites->len; i++) {
        Suite *suite = self->suites->pdata[i];
        suite->targets = projects_under_test(suite->project);
    }
}

static gboolean fail_without_suites(const GPtrArray *projects, const PlanOptions *options, GError **error) {
    g_autoptr(GString) built = g_string_new(NULL);
    for (guint i = 0; i < projects->len; i++) {
        const Project *project = projects->pdata[i];
        if (project->is_test)
            g_string_append_printf(built, "\n  %s (%s)", project->name, project->framework);
    }
    if (built->len == 0)
        return fail(error, EXIT_NO_TESTS,
                    "%s has no C# test project. Run allele where 'dotnet test' runs: in the folder of a test project "
                    "or a solution.",
                    options->entry);
    if (options->framework)
        return fail(error, EXIT_NO_TESTS,
                    "No test project runs on %s. These were built:%s\nGive --target-framework "
                    "one of them that is .NET %d or later.",
                    options->framework, built->str, OLDEST_RUNTIME);
    return fail(error, EXIT_NO_TESTS, "No test project targets .NET %d or later:%s\nAdd such a framework to one.",
                OLDEST_RUNTIME, built->str);
}

// A test project that the user names must not be dropped in silence.
static gboolean check_named_tests(const GPtrArray *projects, const PlanOptions *options, GError **error) {
    for (guint i = 0; names_tests(options) && i < options->tests->len; i++) {
        gboolean is_found = FALSE;
        for (guint j = 0; j < projects->len; j++) {
            const Project *project = projects->pdata[j];
            is_found |= project->is_test && g_str_equal(project->path, options->tests->pdata[i]);
        }
        if (!is_found)
            return fail(error, EXIT_NO_TESTS, "%s is not a C# test project%s. Check --test-project or test-projects.",
                        (const char *)options->tests->pdata[i],
                        path_has_suffix(options->entry, "proj") ? "" : " that the solution builds");
    }
    return TRUE;
}

// As in Stryker.NET, the one project in the current folder is meant even when the entry lies elsewhere: as the test
// project if it is one, and otherwise as the project to mutate. Settings that say so themselves come first.
static void choose_by_folder(PlanOptions *options, const GPtrArray *projects, GPtrArray *tests) {
    g_autofree char *entry_folder = g_path_get_dirname(options->entry);
    if (!options->folder || g_str_equal(options->folder, entry_folder))
        return;
    const Project *local = NULL;
    for (guint i = 0; i < projects->len; i++) {
        const Project *project = projects->pdata[i];
        if (!g_str_equal(project->folder, options->folder))
            continue;
        if (local && !g_str_equal(local->path, project->path))
            return;
        local = project;
    }
    if (local && local->is_test && !names_tests(options)) {
        g_ptr_array_add(tests, (gpointer)local->path);
        options->tests = tests;
    } else if (local && !local->is_test && !options->project) {
        options->project = local->path;
    }
}

static gboolean any_is_named(const Plan *self, const char *name) {
    for (guint i = 0; i < self->suites->len; i++) {
        const Suite *suite = self->suites->pdata[i];
        for (guint j = 0; j < suite->targets->len; j++)
            if (is_named(suite->targets->pdata[j], name))
                return TRUE;
    }
    return FALSE;
}

// Keeps the targets that --project names, and the suites that load one.
static gboolean choose_targets(Plan *self, const char *wanted, GError **error) {
    g_autoptr(GString) candidates = g_string_new(NULL);
    gboolean is_name = wanted && any_is_named(self, wanted);
    for (guint i = 0; i < self->suites->len;) {
        Suite *suite = self->suites->pdata[i];
        for (guint j = 0; j < suite->targets->len;) {
            const Project *target = suite->targets->pdata[j];
            if (!strstr(candidates->str, target->path))
                g_string_append_printf(candidates, "\n  %s", target->path);
            if (wanted && !(is_name ? is_named : has_part)(target, wanted))
                g_ptr_array_remove_index(suite->targets, j);
            else
                add_once(self->targets, suite->targets->pdata[j++]);
        }
        if (suite->targets->len)
            i++;
        else
            g_ptr_array_remove_index(self->suites, i);
    }

    if (candidates->len == 0)
        return fail(error, EXIT_NO_MUTANTS,
                    "The tests use no other C# project, so there is nothing to mutate. Add a "
                    "ProjectReference to the code under test.");
    gboolean is_unclear = self->targets->len == 0;
    for (guint i = 1; is_name && i < self->targets->len; i++)
        is_unclear |=
            !g_str_equal(((Project *)self->targets->pdata[i])->path, ((Project *)self->targets->pdata[0])->path);
    if (is_unclear)
        return fail(error, EXIT_NO_PROJECT, "--project '%s' names %s of the projects under test:%s\nGive one of these.",
                    wanted, self->targets->len ? "several" : "none", candidates->str);
    return TRUE;
}

static void widen_root(Plan *self, const Project *project) {
    g_autofree char *narrow = self->root;
    self->root = path_common_folder(narrow, project->folder);
}

Plan *plan_new(const GPtrArray *projects, const PlanOptions *given, GError **error) {
    PlanOptions chosen = *given, *options = &chosen;
    g_autoptr(GPtrArray) local_tests = g_ptr_array_new();
    choose_by_folder(options, projects, local_tests);
    g_autoptr(Plan) self = g_new0(Plan, 1);
    self->suites = g_ptr_array_new_with_free_func((GDestroyNotify)suite_free);
    self->targets = g_ptr_array_new();
    self->root = g_path_get_dirname(options->entry);

    choose_suites(self, projects, options);
    if ((self->suites->len == 0 && !fail_without_suites(projects, options, error)) ||
        !check_named_tests(projects, options, error) || !choose_targets(self, options->project, error))
        return NULL;
    for (guint i = 0; i < self->suites->len; i++)
        widen_root(self, ((Suite *)self->suites->pdata[i])->project);
    for (guint i = 0; i < self->targets->len; i++)
        widen_root(self, self->targets->pdata[i]);
    return g_steal_pointer(&self);
}

void plan_free(Plan *self) {
    g_ptr_array_unref(self->suites);
    g_ptr_array_unref(self->targets);
    g_free(self->root);
    g_free(self);
}
