#include "campaign/front.h"

#include "base/paths.h"
#include "project/graph.h"
#include "run/coverage.h"

Front *front_new(Rig *rig, Baseline *baseline, guint first_test) {
    return g_memdup2(&(Front){rig, baseline, .first_test = first_test}, sizeof(Front));
}

void front_free(Front *self) {
    g_clear_pointer(&self->reuse, reuse_free);
    g_free(self->rulings);
    g_free(self->forecasts);
    baseline_free(self->baseline);
    rig_free(self->rig);
    g_free(self);
}

void front_open(Front *self, const GPtrArray *mutants, gboolean uses_coverage) {
    g_autoptr(GPtrArray) projects = graph_reach(self->rig->tests);
    self->rulings = g_new(Ruling, mutants->len);
    self->forecasts = g_new(gint, mutants->len);
    for (guint i = 0; i < mutants->len; i++) {
        self->forecasts[i] = NO_TEST;
        const Mutant *mutant = mutants->pdata[i];
        gboolean is_held = FALSE;
        for (guint j = 0; j < mutant->holders->len; j++)
            is_held |= g_ptr_array_find(projects, mutant->holders->pdata[j], NULL);
        self->rulings[i] = (Ruling){
            .killer = NO_TEST,
            .is_needed = is_held && mutant->result.status == STATUS_PENDING &&
                         (!uses_coverage || mutant_needs_build(mutant) || coverage_exists(self->baseline, mutant))};
    }
}

gboolean front_store_tests(const Front *self, Store *store, const char *root, GError **error) {
    g_autoptr(GArray) tests = g_array_new(FALSE, FALSE, sizeof(ResultTest));
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < self->baseline->test_count; i++) {
        const ListedTest *test = roster_at(self->baseline->roster, i);
        gboolean is_placed =
            test->path && g_path_is_absolute(test->path) && g_file_test(test->path, G_FILE_TEST_EXISTS);
        g_ptr_array_add(paths, path_relative(is_placed ? test->path : self->rig->tests->path, root));
        g_array_append_vals(tests, &(ResultTest){test->name, paths->pdata[i], is_placed ? test->line : 0}, 1);
    }
    return store_add_tests(store, (const ResultTest *)tests->data, tests->len, error);
}

gboolean front_append_coverage(const Front *self, const Mutant *mutant, GArray *tests) {
    g_auto(Coverage) coverage = coverage_of(self->baseline, mutant);
    for (guint i = 0; i < coverage.tests->len; i++)
        g_array_append_vals(tests, &(guint32){self->first_test + selection_at(coverage.tests, i)}, 1);
    return coverage.carries_state;
}
