#include "cli/job.h"

#include "base/error.h"
#include "base/interrupt.h"
#include "base/repository.h"
#include "cli/outfit.h"
#include "platform/files.h"
#include "platform/guardian.h"
#include "project/entry.h"
#include "reuse/upsets.h"
#include "verify/verify.h"

// A solution builds the test projects. Without one, each is built by itself.
static gboolean find_entries(Job *self, GError **error) {
    const char *solution = self->options->solution;
    if (!(self->test_projects = entry_find_tests(self->options->test_projects, error)))
        return FALSE;
    if (solution || self->test_projects->len == 0)
        return (self->entry = entry_find(solution ? solution : ".", error)) != NULL;
    self->entry = g_strdup(self->test_projects->pdata[0]);
    self->more_entries = g_ptr_array_new();
    for (guint i = 1; i < self->test_projects->len; i++)
        g_ptr_array_add(self->more_entries, self->test_projects->pdata[i]);
    return TRUE;
}

static gboolean build(Job *self, const char *entry, GError **error) {
    const Options *options = self->options;
    g_autofree char *folder = g_path_get_dirname(entry);
    g_autofree char *name = g_path_get_basename(entry);
    if (!(self->toolchain = toolchain_find(folder, error)) || !(self->scratch = scratch_new(error)))
        return FALSE;
    guardian_start(scratch_path(self->scratch));
    if (!(self->adapter = adapter_start(self->toolchain, scratch_path(self->scratch), error)))
        return FALSE;
    // Two builds at once would fight over the files of the projects that they share.
    g_autofree char *repository = repository_around(folder);
    G_GNUC_UNUSED g_autoptr(FolderLock) turn = folder_lock_await(repository);
    console_note(self->console, "Building %s.", name);
    self->build = (BuildOptions){entry, options->configuration, options->framework, scratch_path(self->scratch),
                                 self->more_entries};
    self->projects = build_run(self->toolchain, &self->build, error);
    self->build_stamp = self->projects ? upsets_stamp_build(self->projects) : 0;
    return self->projects != NULL;
}

static gboolean ask_git(Job *self, GError **error) {
    g_autofree char *folder = g_path_get_dirname(self->entry);
    if (!(self->since = since_new(folder, self->options->since, self->options->unchanged, error)))
        return FALSE;
    if (!since_has_code(self->since)) {
        console_note(self->console, "No C# file has changed since %s, so there is nothing to mutate.",
                     self->options->since);
        self->catalog = catalog_new(folder);
    }
    return TRUE;
}

Job *job_new(const Options *options, Console *console, GError **error) {
    g_autoptr(Job) self = g_new(Job, 1);
    *self = (Job){options, console, g_get_monotonic_time(), .phase_began = g_get_monotonic_time()};
    g_autofree char *here = g_get_current_dir();
    if (!(self->scope = scope_new(options->mutate, error)) ||
        !(self->filters = filters_new(&options->ignored, error)) || !find_entries(self, error) ||
        (options->since && !options_retry(options) && !ask_git(self, error)))
        return NULL;
    if (self->catalog)
        return g_steal_pointer(&self);
    if (!build(self, self->entry, error) ||
        !(self->plan = plan_new(
              self->projects,
              &(PlanOptions){self->entry, options->framework, options->project, self->test_projects, here}, error)) ||
        !outfit_projects(self, error) || (self->since && !since_focus(self->since, self->plan, self->scope, error)))
        return NULL;
    for (guint i = 0; i < self->plan->suites->len; i++) {
        const Suite *suite = self->plan->suites->pdata[i];
        if (suite->had_choice)
            console_note(console, "%s runs on %s, its newest framework. --target-framework chooses another.",
                         suite->project->name, suite->project->framework);
    }
    self->catalog = catalog_new(self->plan->root);
    job_end_phase(self, "build");
    return g_steal_pointer(&self);
}

void job_free(Job *self) {
    outfit_remove(self);
    g_clear_pointer(&self->catalog, catalog_free);
    g_clear_pointer(&self->plan, plan_free);
    g_clear_pointer(&self->projects, g_ptr_array_unref);
    g_clear_pointer(&self->adapter, adapter_free);
    g_clear_pointer(&self->scratch, scratch_free);
    guardian_stop();
    g_clear_pointer(&self->toolchain, toolchain_free);
    g_clear_pointer(&self->filters, filters_free);
    g_clear_pointer(&self->since, since_free);
    g_clear_pointer(&self->scope, scope_free);
    g_free(self->entry);
    g_clear_pointer(&self->more_entries, g_ptr_array_unref);
    g_clear_pointer(&self->test_projects, g_ptr_array_unref);
    g_free(self);
}

gboolean job_restart(Job *self, GError **error) {
    catalog_free(self->catalog);
    self->catalog = catalog_new(self->plan->root);
    scope_free(self->scope);
    return (self->scope = scope_new(self->options->mutate, error)) != NULL;
}

// A block that holds other mutants is left out, unless it is asked for.
static gboolean insist_on_blocks(Job *self, Survey *survey, GError **error) {
    const Errand *errand = self->errand;
    gboolean has_any = FALSE;
    FOR_FILES(file, survey) {
        FOR_CANDIDATES(candidate, file) {
            const ResultMutant *mutant = &candidate->mutant->result;
            candidate->is_insisted =
                candidate->is_needless && ((self->options->empties_bodies && mutant->body_of) ||
                                           (errand && errand->insists && errand->insists(errand->data, mutant)));
            has_any |= candidate->is_insisted;
        }
    }
    return !has_any || survey_update(survey, self->adapter, error);
}

Survey *job_survey(Job *self, const Project *target, GError **error) {
    SurveyOptions options = {self->scope, self->filters, self->options->level, self->plan->root};
    g_autoptr(Survey) survey = survey_new(self->adapter, target, &options, self->catalog, error);
    if (!survey || !insist_on_blocks(self, survey, error))
        return NULL;
    job_end_phase(self, "mutate");
    return g_steal_pointer(&survey);
}

gboolean job_close_catalog(Job *self, GError **error) {
    catalog_close(self->catalog);
    if (catalog_mutants(self->catalog)->len > 0 || self->since || self->errand)
        return TRUE;
    if (self->options->mutate->len > 0)
        return fail(error, EXIT_NO_MUTANTS,
                    "--mutate leaves no mutant. Its globs start at the folder of the project "
                    "under test or at this one; try one like '**/Name.cs'.");
    return fail(error, EXIT_NO_MUTANTS,
                "The projects under test have no code to mutate. Generated code and code marked "
                "ExcludeFromCodeCoverage are left out; a higher --mutation-level may find some.");
}

gboolean job_verify(Job *self, const Results *results, GError **error) {
    VerifyOptions verify = {self->toolchain, &self->build, self->projects, self->plan, self->options->verify_count};
    return verify.count == 0 || interrupt_is_pending() || verify_results(&verify, results, self->console, error);
}

void job_end_phase(Job *self, const char *name) {
    gint64 now = g_get_monotonic_time();
    if (self->options->shows_timings)
        console_timing(self->console, name, (double)(now - self->phase_began) / G_TIME_SPAN_SECOND);
    self->phase_began = now;
}
