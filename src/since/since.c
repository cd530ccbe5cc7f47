#include "since/since.h"

#include <string.h>

#include "base/paths.h"
#include "git/changes.h"
#include "project/graph.h"
#include "since/changed_tests.h"

struct Since {
    Changes *changes;
    GHashTable *edited, *reached; // LineSets, by the path of a source
    GHashTable *tests;            // ChangedTests, by Project; only those that exist
    GHashTable *sites;            // those that changed tests reach
};

Since *since_new(const char *folder, const char *revision, const GPtrArray *unchanged, GError **error) {
    g_autoptr(Changes) changes = changes_new(folder, revision, error);
    for (guint i = 0; changes && i < unchanged->len; i++)
        if (!changes_forget(changes, unchanged->pdata[i], error))
            return NULL;
    if (!changes)
        return NULL;
    Since *self = g_new(Since, 1);
    *self = (Since){g_steal_pointer(&changes), line_sets_new(), line_sets_new(),
                    g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)changed_tests_free),
                    g_hash_table_new(NULL, NULL)};
    return self;
}

void since_free(Since *self) {
    changes_free(self->changes);
    g_hash_table_unref(self->edited);
    g_hash_table_unref(self->reached);
    g_hash_table_unref(self->tests);
    g_hash_table_unref(self->sites);
    g_free(self);
}

gboolean since_has_code(const Since *self) {
    const GPtrArray *paths = changes_paths(self->changes);
    for (guint i = 0; i < paths->len; i++)
        if (path_has_suffix(paths->pdata[i], ".cs"))
            return TRUE;
    return FALSE;
}

// What the build writes is untracked too, unless git is told to ignore it.
static gboolean is_edited(const Since *self, const Project *project, const char *path) {
    return !path_is_within(path, project->intermediate_folder) && changes_have(self->changes, path);
}

gboolean since_focus(Since *self, const Plan *plan, Scope *scope, GError **error) {
    scope_limit_to_lines(scope);
    for (guint i = 0; i < plan->targets->len; i++) {
        g_autoptr(GPtrArray) paths = project_sources(plan->targets->pdata[i]);
        for (guint j = 0; j < paths->len; j++) {
            if (!is_edited(self, plan->targets->pdata[i], paths->pdata[j]))
                continue;
            const LineSet *lines = changes_lines(self->changes, paths->pdata[j], error);
            if (!lines)
                return FALSE;
            for (guint k = 0; k < lines->len; k++) {
                line_sets_add(self->edited, paths->pdata[j], g_array_index(lines, LineRange, k));
                scope_add_lines(scope, paths->pdata[j], g_array_index(lines, LineRange, k));
            }
        }
    }
    return TRUE;
}

static gboolean has_edited_source(const Since *self, const Project *project) {
    g_autoptr(GPtrArray) paths = project_sources(project);
    for (guint i = 0; i < paths->len; i++)
        if (is_edited(self, project, paths->pdata[i]))
            return TRUE;
    return FALSE;
}

static gboolean read_project(Since *self, ChangedTests *tests, const Project *project, Adapter *adapter,
                             GError **error) {
    GPtrArray *sources = adapter_open(adapter, project, error);
    if (!sources)
        return FALSE;
    changed_tests_take(tests, sources);
    g_autoptr(GPtrArray) edited = g_ptr_array_new();
    for (guint i = 0; i < sources->len; i++)
        if (is_edited(self, project, ((const Source *)sources->pdata[i])->path))
            g_ptr_array_add(edited, sources->pdata[i]);
    if (edited->len && !adapter_read(adapter, edited, error))
        return FALSE;
    for (guint i = 0; i < edited->len; i++) {
        const LineSet *lines = changes_lines(self->changes, ((const Source *)edited->pdata[i])->path, error);
        if (!lines)
            return FALSE;
        changed_tests_add(tests, edited->pdata[i], lines);
    }
    return TRUE;
}

// A suite may inherit tests from another test project, or use its helpers.
static gboolean read_suite(Since *self, const Project *suite, Adapter *adapter, GError **error) {
    g_autoptr(GPtrArray) projects = graph_reach(suite);
    gboolean has_edit = FALSE;
    for (guint i = projects->len; i-- > 0;) {
        if (((const Project *)projects->pdata[i])->is_test)
            has_edit |= has_edited_source(self, projects->pdata[i]);
        else
            g_ptr_array_remove_index(projects, i);
    }
    ChangedTests *tests = changed_tests_new();
    g_hash_table_insert(self->tests, (gpointer)suite, tests);
    for (guint i = 0; has_edit && i < projects->len; i++)
        if (!read_project(self, tests, projects->pdata[i], adapter, error))
            return FALSE;
    if (!changed_tests_exist(tests))
        g_hash_table_remove(self->tests, suite);
    return TRUE;
}

gboolean since_read_tests(Since *self, const Plan *plan, Adapter *adapter, GError **error) {
    for (guint i = 0; i < plan->suites->len; i++)
        if (!read_suite(self, ((const Suite *)plan->suites->pdata[i])->project, adapter, error))
            return FALSE;
    return TRUE;
}

gboolean since_has_tests(const Since *self, const Project *tests) {
    return g_hash_table_contains(self->tests, tests);
}

Selection *since_select_tests(const Since *self, const Project *tests, const Roster *roster) {
    const ChangedTests *changed = g_hash_table_lookup(self->tests, tests);
    return changed ? changed_tests_select(changed, roster) : selection_new();
}

void since_add_reached(Since *self, const char *path, LineRange lines) {
    line_sets_add(self->reached, path, lines);
}

void since_add_baseline(Since *self, const Project *tests, const Baseline *baseline) {
    g_autoptr(Selection) changed = since_select_tests(self, tests, baseline->roster);
    for (guint site = 0; changed->len && site < baseline->site_count; site++) {
        const Selection *visitors = baseline->sites[site].tests;
        gboolean is_reached = FALSE;
        for (guint i = 0; visitors && !is_reached && i < visitors->len; i++)
            is_reached = selection_has(changed, selection_at(visitors, i));
        if (is_reached)
            g_hash_table_add(self->sites, GUINT_TO_POINTER(site));
    }
}

// A mutant without a switch leaves no trace in the baseline, so its member speaks for it.
static gboolean is_within_reach(const Since *self, const Results *results, const Mutant *mutant) {
    g_autofree char *path = g_canonicalize_filename(results->files[mutant->result.file].path, results->project_root);
    LineRange lines = {mutant->result.start.line, mutant->result.end.line};
    for (guint i = 0; i < mutant->sites->len; i++)
        if (g_hash_table_contains(self->sites, GUINT_TO_POINTER(g_array_index(mutant->sites, guint, i))))
            return TRUE;
    return line_set_meets(g_hash_table_lookup(self->edited, path), lines, FALSE) ||
           (mutant->sites->len == 0 && line_set_meets(g_hash_table_lookup(self->reached, path), lines, FALSE));
}

void since_narrow(const Since *self, Catalog *catalog) {
    const Results *results = catalog_results(catalog);
    g_autofree gboolean *is_kept = g_new(gboolean, results->mutant_count);
    for (guint i = 0; i < results->mutant_count; i++)
        is_kept[i] = is_within_reach(self, results, catalog_mutants(catalog)->pdata[i]);
    catalog_narrow(catalog, is_kept);
}
