#include "run/campaign.h"

#include "base/error.h"
#include "base/paths.h"
#include "project/graph.h"
#include "run/baseline_run.h"
#include "run/coverage.h"
#include "run/pool.h"

typedef struct {
    Rig *rig;
    Baseline *baseline;
    guint first_test;    // the number of its test 0 in the results
    GPtrArray *projects; // all that go into its build
} Front;

struct Campaign {
    CampaignOptions options;
    GArray *fronts;
    guint test_count;
    Store *store;
    guint current; // the front that is being tried
    guint done, total, survived;
    gboolean *is_stored; // by the mutant's index
    gboolean has_told_refusal;
};

static void front_clear(gpointer front) {
    baseline_free(((Front *)front)->baseline);
    rig_free(((Front *)front)->rig);
    g_ptr_array_unref(((Front *)front)->projects);
}

Campaign *campaign_new(const CampaignOptions *options) {
    Campaign *self = g_new(Campaign, 1);
    *self = (Campaign){*options, g_array_new(FALSE, FALSE, sizeof(Front)),
                       .is_stored = g_new0(gboolean, catalog_mutants(options->catalog)->len)};
    g_array_set_clear_func(self->fronts, front_clear);
    return self;
}

void campaign_free(Campaign *self) {
    g_array_unref(self->fronts);
    g_free(self->is_stored);
    g_free(self);
}

gboolean campaign_add_suite(Campaign *self, Rig *rig, GError **error) {
    console_note(self->options.console, "Running %s with no mutant on.", rig->tests->name);
    Front front = {rig, baseline_run(rig, self->options.concurrency > 1, error), self->test_count, NULL};
    if (!front.baseline) {
        rig_free(rig);
        return FALSE;
    }
    front.projects = graph_reach(rig->tests);
    g_array_append_val(self->fronts, front);
    self->test_count += front.baseline->test_count;
    return TRUE;
}

static const Front *front_at(const Campaign *self, guint number) {
    return &g_array_index(self->fronts, Front, number);
}

static gboolean store_tests(const Campaign *self, const char *root, GError **error) {
    g_autoptr(GArray) tests = g_array_new(FALSE, FALSE, sizeof(ResultTest));
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < self->fronts->len; i++) {
        const Front *front = front_at(self, i);
        for (guint j = 0; j < front->baseline->test_count; j++) {
            const ListedTest *test = roster_at(front->baseline->roster, j);
            gboolean is_placed =
                test->path && g_path_is_absolute(test->path) && g_file_test(test->path, G_FILE_TEST_EXISTS);
            g_ptr_array_add(paths, path_relative(is_placed ? test->path : front->rig->tests->path, root));
            g_array_append_vals(tests,
                                &(ResultTest){test->name, paths->pdata[paths->len - 1], is_placed ? test->line : 0}, 1);
        }
    }
    return store_add_tests(self->store, (const ResultTest *)tests->data, tests->len, error);
}

static gboolean is_to_face(const Campaign *self, const Mutant *mutant, guint front) {
    gboolean is_held = FALSE;
    for (guint i = 0; i < mutant->holders->len; i++)
        is_held |= g_ptr_array_find(front_at(self, front)->projects, mutant->holders->pdata[i], NULL);
    return is_held && (!self->options.uses_coverage || mutant_needs_build(mutant) ||
                       coverage_exists(front_at(self, front)->baseline, mutant));
}

static gboolean has_front_from(const Campaign *self, const Mutant *mutant, guint first) {
    for (guint i = first; i < self->fronts->len; i++)
        if (is_to_face(self, mutant, i))
            return TRUE;
    return FALSE;
}

static gboolean store_verdict(const Campaign *self, const Mutant *mutant, GError **error) {
    ResultMutant result = mutant->result;
    g_autoptr(GArray) covered_by = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint i = 0; i < self->fronts->len; i++) {
        g_auto(Coverage) coverage = coverage_of(front_at(self, i)->baseline, mutant);
        result.carries_state |= coverage.carries_state;
        for (guint j = 0; j < coverage.tests->len; j++)
            g_array_append_vals(covered_by, &(guint32){front_at(self, i)->first_test + selection_at(coverage.tests, j)},
                                1);
    }
    result.covered_by = (const guint32 *)covered_by->data;
    result.covered_by_count = covered_by->len;
    return store_set_verdict(self->store, mutant->index, &result, error);
}

// Among the verdicts of several suites, the weightiest stands.
static int weight_of(Status status) {
    static const int weights[STATUS_COUNT] = {
        [STATUS_NO_COVERAGE] = 1, [STATUS_SURVIVED] = 2, [STATUS_RUNTIME_ERROR] = 3,
        [STATUS_KILLED] = 4,      [STATUS_TIMEOUT] = 4,  [STATUS_COMPILE_ERROR] = 5};
    return weights[status];
}

static gboolean is_decided(const Mutant *mutant) {
    return weight_of(mutant->result.status) >= weight_of(STATUS_KILLED);
}

static gboolean take_verdict(gpointer data, Mutant *mutant, const Verdict *verdict, GError **error) {
    Campaign *self = data;
    ResultMutant *result = &mutant->result;
    self->survived -= self->is_stored[mutant->index] && result->status == STATUS_SURVIVED;
    if (weight_of(verdict->status) > weight_of(result->status)) {
        result->status = verdict->status;
        result->reason = catalog_keep(self->options.catalog, verdict->reason);
        result->killer =
            verdict->killer == NO_TEST ? NO_TEST : (gint)front_at(self, self->current)->first_test + verdict->killer;
    }
    if (!is_decided(mutant) && has_front_from(self, mutant, self->current + 1))
        return TRUE;
    self->done += !self->is_stored[mutant->index];
    self->survived += result->status == STATUS_SURVIVED;
    self->is_stored[mutant->index] = TRUE;
    console_progress(self->options.console, self->done, self->total, self->survived);
    return store_verdict(self, mutant, error);
}

static void take_refusal(gpointer data, const char *reason) {
    Campaign *self = data;
    if (!self->has_told_refusal)
        console_note(self->options.console,
                     "The test host cannot be cloned: %s. Each mutant gets a new process, which "
                     "is slower and gives the same verdicts.",
                     reason);
    self->has_told_refusal = TRUE;
}

static gboolean try_front(Campaign *self, const GPtrArray *covered, GError **error) {
    g_autoptr(GPtrArray) mutants = g_ptr_array_new();
    for (guint i = 0; i < covered->len; i++)
        if (!is_decided(covered->pdata[i]) && is_to_face(self, covered->pdata[i], self->current))
            g_ptr_array_add(mutants, covered->pdata[i]);
    const Front *front = front_at(self, self->current);
    const CampaignOptions *options = &self->options;
    PoolOptions pool = {front->rig,           front->baseline, options->rebuilder,
                        options->concurrency, options->clones, options->uses_coverage,
                        take_verdict,         take_refusal,    self};
    return pool_try(&pool, mutants, error);
}

static gboolean has_test_that_runs(const Campaign *self) {
    for (guint i = 0; i < self->fronts->len; i++)
        for (guint j = 0; j < front_at(self, i)->baseline->test_count; j++)
            if (front_at(self, i)->baseline->tests[j].runs)
                return TRUE;
    return FALSE;
}

gboolean campaign_run(Campaign *self, Store *store, GError **error) {
    if (!has_test_that_runs(self))
        return fail(error, EXIT_NO_TESTS, "%s has no test that runs. Check that 'dotnet test' finds and passes some.",
                    front_at(self, 0)->rig->tests->name);
    GPtrArray *mutants = catalog_mutants(self->options.catalog);
    g_autoptr(GPtrArray) covered = g_ptr_array_new();
    for (guint i = 0; i < mutants->len; i++) {
        Mutant *mutant = mutants->pdata[i];
        if (mutant->result.status == STATUS_PENDING && has_front_from(self, mutant, 0))
            g_ptr_array_add(covered, mutant);
        else if (mutant->result.status == STATUS_PENDING)
            mutant->result.status = STATUS_NO_COVERAGE;
    }

    const Results *results = catalog_results(self->options.catalog);
    self->store = store;
    self->total = covered->len;
    if (!store_add_files(store, results->files, results->file_count, error) ||
        !store_tests(self, results->project_root, error) ||
        !store_add_mutants(store, results->mutants, results->mutant_count, error))
        return FALSE;
    console_note(self->options.console, "Trying %u of %u mutants against %u tests.", covered->len, mutants->len,
                 self->test_count);
    console_progress(self->options.console, 0, self->total, 0);
    for (self->current = 0; self->current < self->fronts->len; self->current++)
        if (!try_front(self, covered, error))
            return FALSE;
    return TRUE;
}

gboolean campaign_ignore(Campaign *self, Mutant *mutant, const char *reason, GError **error) {
    mutant->result.status = STATUS_IGNORED;
    mutant->result.reason = reason;
    return store_verdict(self, mutant, error);
}
