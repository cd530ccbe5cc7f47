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

// Each test project once: for the framework asked for, or else its newest.
static void choose_suites(Plan *self, const GPtrArray *projects, const PlanOptions *options) {
    gboolean only_entry = path_has_suffix(options->entry, ".csproj");
    for (guint i = 0; i < projects->len; i++) {
        const Project *project = projects->pdata[i];
        if (!project->is_test || project->dotnet_major < OLDEST_RUNTIME ||
            (only_entry && !g_str_equal(project->path, options->entry)) ||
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

// Keeps the targets that --project names, and the suites that load one.
static gboolean choose_targets(Plan *self, const char *wanted, GError **error) {
    g_autoptr(GString) candidates = g_string_new(NULL);
    for (guint i = 0; i < self->suites->len;) {
        Suite *suite = self->suites->pdata[i];
        for (guint j = 0; j < suite->targets->len;) {
            const Project *target = suite->targets->pdata[j];
            if (!strstr(candidates->str, target->path))
                g_string_append_printf(candidates, "\n  %s", target->path);
            if (wanted && !is_named(target, wanted))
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
    for (guint i = 1; wanted && i < self->targets->len; i++)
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

Plan *plan_new(const GPtrArray *projects, const PlanOptions *options, GError **error) {
    g_autoptr(Plan) self = g_new0(Plan, 1);
    self->suites = g_ptr_array_new_with_free_func((GDestroyNotify)suite_free);
    self->targets = g_ptr_array_new();
    self->root = g_path_get_dirname(options->entry);

    choose_suites(self, projects, options);
    if ((self->suites->len == 0 && !fail_without_suites(projects, options, error)) ||
        !choose_targets(self, options->project, error))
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
