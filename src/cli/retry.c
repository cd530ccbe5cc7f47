#include "cli/retry.h"

#include <string.h>

#include "base/error.h"
#include "cli/commands.h"
#include "cli/reporting.h"
#include "report/findings.h"
#include "store/amendment.h"
#include "store/archive.h"
#include "store/precedents.h"

typedef struct {
    Job *job;
    const Results *earlier; // may be NULL
    GHashTable *survivors;  // their ids
    GArray *found;          // ResultMutants
} Retry;

static gboolean starts_with(const ResultMutant *mutant, const char *id) {
    return g_ascii_strncasecmp(mutant->id, id, strlen(id)) == 0;
}

static guint count_named(const Results *results, const char *id) {
    guint count = 0;
    for (guint i = 0; results && i < results->mutant_count; i++)
        count += starts_with(&results->mutants[i], id);
    return count;
}

static gboolean is_chosen(gpointer data, const ResultMutant *mutant) {
    const Retry *self = data;
    const GPtrArray *ids = self->job->options->mutant_ids;
    for (guint i = 0; i < ids->len; i++)
        if (starts_with(mutant, ids->pdata[i]))
            return TRUE;
    return g_hash_table_contains(self->survivors, mutant->id);
}

static gboolean wants(gpointer data, G_GNUC_UNUSED const Results *found, const ResultMutant *mutant) {
    g_array_append_vals(((Retry *)data)->found, mutant, 1);
    return is_chosen(data, mutant);
}

static void note_survivors(Retry *self) {
    for (guint i = 0; i < self->earlier->mutant_count; i++) {
        const ResultMutant *mutant = &self->earlier->mutants[i];
        if (mutant->status == STATUS_SURVIVED || mutant->status == STATUS_NO_COVERAGE)
            g_hash_table_add(self->survivors, (gpointer)mutant->id);
    }
}

// An id from `allele list` may be in any file.
static void limit_to_their_files(Retry *self) {
    const GPtrArray *ids = self->job->options->mutant_ids;
    for (guint i = 0; i < ids->len; i++)
        if (count_named(self->earlier, ids->pdata[i]) == 0)
            return;
    scope_limit_to_lines(self->job->scope);
    for (guint i = 0, last = G_MAXUINT; i < self->earlier->mutant_count; i++) {
        const ResultMutant *mutant = &self->earlier->mutants[i];
        if (mutant->file == last || !is_chosen(self, mutant))
            continue;
        last = mutant->file;
        g_autofree char *path = g_canonicalize_filename(self->earlier->files[last].path, self->earlier->project_root);
        scope_add_lines(self->job->scope, path, EVERY_LINE);
    }
}

static const char why_gone[] = "the code has changed, or the earlier run had another flag such as --mutation-level.";

static gboolean check_found(const Retry *self, const Results *retried, GError **error) {
    const GPtrArray *ids = self->job->options->mutant_ids;
    guint missing = g_hash_table_size(self->survivors);
    for (guint i = 0; i < retried->mutant_count; i++)
        missing -= g_hash_table_contains(self->survivors, retried->mutants[i].id);
    if (missing > 0)
        console_note(self->job->console, "%u of the survivors cannot be found again: %s", missing, why_gone);
    for (guint i = 0; i < ids->len; i++)
        if (count_named(retried, ids->pdata[i]) == 0)
            return fail(error, EXIT_NO_MUTANTS, "There is no mutant '%s': %s", (const char *)ids->pdata[i], why_gone);
    return TRUE;
}

// The next full run must not go back to a verdict from before this one.
static gboolean store_run(const Results *whole, const Results *retried, GError **error) {
    g_autoptr(Store) store = store_open(STORE_FOLDER, whole->project_root, error);
    for (guint i = 0; store && i < retried->mutant_count; i++)
        if (retried->mutants[i].status != STATUS_PENDING && !precedents_overrule(store, retried->mutants[i].id, error))
            return FALSE;
    return store && store_add_files(store, whole->files, whole->file_count, error) &&
           store_add_tests(store, whole->tests, whole->test_count, error) &&
           store_add_mutants(store, whole->mutants, whole->mutant_count, error);
}

// The screen and --break-at are about the mutants that were asked for, and report files about all.
static gboolean conclude(gpointer data, const Results *retried, GError **error) {
    const Retry *self = data;
    const Options *options = self->job->options;
    if (retried->mutant_count == 0) {
        if (!check_found(self, retried, error))
            return FALSE;
        console_note(self->job->console, "There is no survivor to try again.");
        reporting_print(options, self->job->console, retried, findings_append_retried);
        return reporting_deliver(options, self->job->console, self->earlier, NULL, error);
    }
    Results found = {.mutants = (const ResultMutant *)self->found->data, .mutant_count = self->found->len};
    g_autoptr(Amendment) whole = amendment_new(self->earlier, &found, retried);
    if (!store_run(amendment_results(whole), retried, error) ||
        !reporting_deliver(options, self->job->console, amendment_results(whole), NULL, error))
        return FALSE;
    reporting_print(options, self->job->console, retried, findings_append_retried);
    return check_found(self, retried, error) && job_verify(self->job, retried, error) &&
           score_check(score_of(retried), &options->thresholds, error);
}

gboolean retry_run(Job *job, GError **error) {
    gboolean wants_survivors = job->options->retries_survivors;
    g_autoptr(LoadedRun) latest = archive_load_latest(STORE_FOLDER, wants_survivors ? error : NULL);
    if (wants_survivors && !latest)
        return FALSE;
    g_autoptr(GHashTable) survivors = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(ResultMutant));
    Retry self = {job, latest ? loaded_run_results(latest) : NULL, survivors, found};
    if (wants_survivors)
        note_survivors(&self);
    if (self.earlier)
        limit_to_their_files(&self);
    return command_run_errand(job, &(Errand){wants, is_chosen, NULL, conclude, &self}, error);
}
