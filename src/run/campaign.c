#include "run/campaign.h"

#include "base/error.h"
#include "base/interrupt.h"
#include "base/paths.h"
#include "platform/fence.h"
#include "project/graph.h"
#include "run/baseline_run.h"
#include "run/coverage.h"
#include "run/inputs.h"
#include "run/keepsakes.h"
#include "run/killers.h"
#include "run/pool.h"
#include "run/suspects.h"

typedef struct {
    Rig *rig;
    Baseline *baseline;
    guint first_test;    // the number of its test 0 in the results
    GPtrArray *projects; // all that go into its build
} Front;

typedef struct {
    ResultMutant earlier; // its verdict from the suites before the current one
    gboolean is_counted;  // in the progress, and so stored
    gboolean is_resumed;
} Standing;

struct Campaign {
    CampaignOptions options;
    GArray *fronts;
    guint test_count;
    Store *store;
    guint current; // the front that is being tried
    guint done, total, survived;
    Standing *standings; // by the mutant's index
    Killers *killers;    // NULL unless all are to be found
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
                       .standings = g_new0(Standing, catalog_mutants(options->catalog)->len)};
    g_array_set_clear_func(self->fronts, front_clear);
    self->killers = options->finds_all_killers ? killers_new() : NULL;
    return self;
}

void campaign_free(Campaign *self) {
    g_array_unref(self->fronts);
    g_clear_pointer(&self->killers, killers_free);
    g_free(self->standings);
    g_free(self);
}

const Baseline *campaign_add_suite(Campaign *self, Rig *rig, GError **error) {
    console_note(self->options.console, "Running %s with no mutant on.", rig->tests->name);
    BaselineOptions how = {self->options.concurrency > 1, self->options.skips_failing_tests};
    Front front = {rig, baseline_run(rig, &how, error), self->test_count, NULL};
    if (!front.baseline) {
        rig_free(rig);
        return NULL;
    }
    for (guint i = 0; i < front.baseline->left_out->len; i++)
        console_note(self->options.console, "Leaving out %s, which fails with no mutant on.",
                     roster_at(front.baseline->roster, selection_at(front.baseline->left_out, i))->name);
    suspects_mark(front.baseline, self->options.catalog);
    front.baseline->patience_us = self->options.additional_timeout_ms * G_TIME_SPAN_MILLISECOND;
    if (!self->options.confines)
        g_clear_pointer(&front.baseline->writes, g_ptr_array_unref);
    front.projects = graph_reach(rig->tests);
    g_array_append_val(self->fronts, front);
    self->test_count += front.baseline->test_count;
    return front.baseline;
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
    g_autoptr(GArray) killed_by = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint i = 0;
         self->killers && (result.status == STATUS_KILLED || result.status == STATUS_TIMEOUT) && i < self->fronts->len;
         i++)
        killers_append(self->killers, front_at(self, i)->baseline, mutant, front_at(self, i)->first_test, killed_by);
    result.killed_by = (const guint32 *)killed_by->data;
    result.killed_by_count = killed_by->len;
    return store_set_verdict(self->store, mutant->index, &result, error) &&
           (!self->options.hear || self->options.hear(self->options.hearer, &result, error));
}

// Among the verdicts of several suites, the weightiest stands.
static int weight_of(Status status) {
    static const int weights[STATUS_COUNT] = {
        [STATUS_NO_COVERAGE] = 1, [STATUS_SURVIVED] = 2, [STATUS_RUNTIME_ERROR] = 3,
        [STATUS_KILLED] = 4,      [STATUS_TIMEOUT] = 4,  [STATUS_COMPILE_ERROR] = 5};
    return weights[status];
}

static gboolean is_decided(const Campaign *self, const Mutant *mutant) {
    return weight_of(mutant->result.status) >= weight_of(self->killers ? STATUS_COMPILE_ERROR : STATUS_KILLED);
}

// Adds the mutant to the progress, or with a sign of -1 takes it out.
static void count(Campaign *self, const Mutant *mutant, gint sign) {
    self->standings[mutant->index].is_counted = sign > 0;
    self->done += sign;
    self->survived += mutant->result.status == STATUS_SURVIVED ? sign : 0;
}

static gboolean take_verdict(gpointer data, Mutant *mutant, const Verdict *verdict, GError **error) {
    Campaign *self = data;
    Standing *standing = &self->standings[mutant->index];
    gboolean was_counted = standing->is_counted;
    standing->is_resumed = FALSE;
    if (was_counted)
        count(self, mutant, -1);
    ResultMutant *result = &mutant->result;
    *result = standing->earlier;
    if (weight_of(verdict->status) > weight_of(result->status)) {
        result->status = verdict->status;
        result->reason = catalog_keep(self->options.catalog, verdict->reason);
        result->killer =
            verdict->killer == NO_TEST ? NO_TEST : (gint)front_at(self, self->current)->first_test + verdict->killer;
    }
    if (verdict->status == STATUS_PENDING ||
        (!is_decided(self, mutant) && has_front_from(self, mutant, self->current + 1)))
        return !was_counted || store_set_verdict(self->store, mutant->index, &(ResultMutant){.killer = NO_TEST}, error);
    count(self, mutant, 1);
    if (!was_counted)
        console_verdict(self->options.console, result->status);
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

static void name_lapses(const Campaign *self, const Baseline *baseline, const Reputation *reputation) {
    for (gint test = 0; test < (gint)baseline->test_count; test++)
        if (reputation_has_lapsed(reputation, test))
            console_note(self->options.console,
                         "%s is flaky: it has %s. Its kills count only if they recur with no other test running.",
                         roster_at(baseline->roster, test)->name,
                         reputation_of(reputation, test) == TRUST_FLAKY ? "both passed and failed with no mutant on"
                                                                        : "failed beside other tests and then passed");
}

// A verdict from an earlier run is open to the same second thoughts as a new one.
static void add_to_docket(const Campaign *self, Docket *docket, Mutant *mutant) {
    const Front *front = front_at(self, self->current);
    Standing *standing = &self->standings[mutant->index];
    gint killer = mutant->result.killer - (gint)front->first_test;
    gboolean is_killed_here =
        mutant->result.killer != NO_TEST && killer >= 0 && killer < (gint)front->baseline->test_count;
    standing->earlier = mutant->result;
    if (!is_to_face(self, mutant, self->current))
        return;
    if (standing->is_resumed && is_killed_here) {
        docket_add(docket, mutant, mutant->result.status, killer);
        standing->earlier.status = STATUS_PENDING;
    } else if (standing->is_resumed ? mutant->result.status == STATUS_SURVIVED : !is_decided(self, mutant)) {
        docket_add(docket, mutant, standing->is_resumed ? STATUS_SURVIVED : STATUS_PENDING, NO_TEST);
    }
}

static gboolean try_front(Campaign *self, const GPtrArray *covered, GError **error) {
    const Front *front = front_at(self, self->current);
    const CampaignOptions *options = &self->options;
    g_autoptr(Controls) controls = controls_new(front->baseline);
    g_autoptr(Ranking) ranking = ranking_new(front->baseline);
    g_autoptr(Reputation) reputation = reputation_new(front->baseline);
    Court court = {front->baseline,         controls, ranking, reputation, .uses_coverage = options->uses_coverage,
                   .killers = self->killers};
    g_autoptr(Docket) docket = docket_new(&court);
    for (guint i = 0; i < covered->len; i++)
        add_to_docket(self, docket, covered->pdata[i]);
    g_autoptr(Keepsakes) keepsakes = keepsakes_new(
        front->baseline->writes, catalog_results(options->catalog)->project_root, front->rig->scratch, error);
    if (!keepsakes)
        return FALSE;
    PoolOptions pool = {{front->rig, options->rebuilder, options->isolation, court, NULL},
                        options->concurrency,
                        take_verdict,
                        take_refusal,
                        self};
    gboolean is_done = pool_run(&pool, docket, error);
    name_lapses(self, front->baseline, reputation);
    return keepsakes_restore(keepsakes, is_done ? error : NULL) && is_done;
}

static gboolean has_test_that_runs(const Campaign *self) {
    for (guint i = 0; i < self->fronts->len; i++)
        if (front_at(self, i)->baseline->running_count > 0)
            return TRUE;
    return FALSE;
}

static char *digest_inputs(const Campaign *self) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);
    inputs_add_catalog(sum, self->options.catalog);
    inputs_add_text(sum, self->options.uses_coverage ? "covering tests" : "all tests");
    inputs_add_text(sum, self->options.confines ? "confined" : "free");
    for (guint i = 0; i < self->fronts->len; i++)
        inputs_add_suite(sum, front_at(self, i)->rig, front_at(self, i)->baseline);
    return g_strdup(g_checksum_get_string(sum));
}

static gboolean resume(Campaign *self, const GPtrArray *covered, const char *inputs, GError **error) {
    const Results *earlier = self->killers ? NULL : store_load_unfinished(self->store, inputs);
    if (earlier && (earlier->mutant_count != catalog_mutants(self->options.catalog)->len ||
                    earlier->test_count != self->test_count))
        earlier = NULL;
    for (guint i = 0; earlier && i < covered->len; i++) {
        Mutant *mutant = covered->pdata[i];
        const ResultMutant *verdict = &earlier->mutants[mutant->index];
        if (verdict->status == STATUS_PENDING)
            continue;
        mutant->result.status = verdict->status;
        mutant->result.reason = catalog_keep(self->options.catalog, verdict->reason);
        mutant->result.killer = verdict->killer;
        self->standings[mutant->index].is_resumed = TRUE;
        count(self, mutant, 1);
        if (!store_verdict(self, mutant, error))
            return FALSE;
    }
    if (self->done > 0)
        console_note(self->options.console, "Carrying on from an unfinished run, which has %u of their verdicts.",
                     self->done);
    return store_mark(self->store, inputs, FALSE, error);
}

gboolean campaign_run(Campaign *self, Store *store, GError **error) {
    Console *console = self->options.console;
    if (!has_test_that_runs(self))
        return fail(error, EXIT_NO_TESTS,
                    "%s has no test that runs. Check that 'dotnet test' finds and passes some, and that no filter "
                    "leaves them all out.",
                    front_at(self, 0)->rig->tests->name);
    g_autofree char *inputs = digest_inputs(self);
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
    if (self->options.confines && !fence_is_available())
        console_note(console,
                     "This kernel has no Landlock, so only a weaker guard keeps mutants from writing to your files.");
    console_note(console, "Trying %u of %u mutants against %u tests.", covered->len, mutants->len, self->test_count);
    interrupt_catch();
    if (!resume(self, covered, inputs, error))
        return FALSE;
    console_progress(console, self->done, self->total, self->survived);
    for (self->current = 0; self->current < self->fronts->len; self->current++)
        if (!try_front(self, covered, error))
            return FALSE;
    return store_mark(store, inputs, TRUE, error);
}

gboolean campaign_ignore(Campaign *self, Mutant *mutant, const char *reason, GError **error) {
    mutant->result.status = STATUS_IGNORED;
    mutant->result.reason = reason;
    return store_verdict(self, mutant, error);
}
