#include "weave/survey.h"

#include "mutate/propose.h"
#include "weave/budget.h"
#include "weave/check.h"
#include "weave/probes.h"

static void candidate_clear(gpointer candidate) {
    g_free(((Candidate *)candidate)->error);
}

static void file_clear(gpointer file) {
    g_array_unref(((FileCandidates *)file)->candidates);
    g_ptr_array_unref(((FileCandidates *)file)->mutations);
    g_clear_pointer(&((FileCandidates *)file)->probes, g_array_unref);
}

// A last resort around a mutation that is left out might be needless in a whole run.
static void mark_left_out(const GPtrArray *mutations, const FileScope *scope) {
    const Node *next_left_out = NULL;
    for (guint i = mutations->len; i-- > 0;) {
        Mutation *mutation = mutations->pdata[i];
        mutation->is_left_out =
            !file_scope_has(scope, mutation->node) ||
            ((mutation->maker->traits & TRAIT_LAST_RESORT) && next_left_out && next_left_out < mutation->node->after);
        next_left_out = mutation->is_left_out ? mutation->node : next_left_out;
    }
}

static FileCandidates propose_in(const Source *source, const FileScope *scope, const SurveyOptions *options) {
    FileCandidates file = {source, propose_mutations(source->tree, options->level),
                           g_array_new(FALSE, FALSE, sizeof(Candidate)),
                           g_array_new(FALSE, FALSE, sizeof(MemberProbe))};
    g_array_set_clear_func(file.candidates, candidate_clear);
    filters_apply(options->filters, source->tree, file.mutations);
    mark_left_out(file.mutations, scope);
    for (guint i = 0; i < file.mutations->len; i++) {
        const Mutation *mutation = file.mutations->pdata[i];
        if (!mutation->is_left_out)
            g_array_append_vals(file.candidates, &(Candidate){.source = source, .mutation = mutation}, 1);
    }
    return file;
}

static gboolean is_doubtful(const Candidate *candidate) {
    return !candidate->is_checked && !candidate->mutation->is_sure;
}

// Only a mutant that is known to compile makes a last resort around it needless.
static void mark_needless(FileCandidates *file) {
    const Node *next_live = NULL;
    for (guint i = file->candidates->len; i-- > 0;) {
        Candidate *candidate = &g_array_index(file->candidates, Candidate, i);
        const Mutation *mutation = candidate->mutation;
        candidate->is_needless = (mutation->maker->traits & TRAIT_LAST_RESORT) && !candidate->is_insisted &&
                                 next_live && next_live < mutation->node->after;
        if (!candidate->error && !mutation->ignored && !candidate->is_same_constant && !is_doubtful(candidate))
            next_live = mutation->node;
    }
}

gboolean survey_update(Survey *self, Adapter *adapter, GError **error) {
    g_autoptr(GPtrArray) doubtful = g_ptr_array_new();
    FOR_FILES(file, self) {
        mark_needless(file);
        // What exceeds the budget is dear to check, and its own build will tell anyway.
        budget_apply(file);
        FOR_CANDIDATES(candidate, file)
            if (is_doubtful(candidate) && !candidate->is_needless && candidate->rung != RUNG_NONE)
                g_ptr_array_add(doubtful, candidate);
    }
    if (!check_candidates(adapter, doubtful, error))
        return FALSE;
    FOR_FILES(file, self)
        mark_needless(file);
    return TRUE;
}

// Drops the tentative edits that the compiler has refused.
static void enter_in_catalog(FileCandidates *file, Catalog *catalog) {
    g_autoptr(GPtrArray) real = g_ptr_array_new();
    for (guint i = 0, next = 0; i < file->candidates->len; next++) {
        const Candidate *candidate = &g_array_index(file->candidates, Candidate, i);
        if (file->mutations->pdata[next] != candidate->mutation) {
            g_ptr_array_add(real, file->mutations->pdata[next]);
        } else if (candidate->error && candidate->mutation->is_tentative) {
            g_debug("No mutant: %s: %s: %s", file->source->path, candidate->mutation->change, candidate->error);
            g_array_remove_index(file->candidates, i);
        } else {
            g_ptr_array_add(real, (gpointer)candidate->mutation);
            i++;
        }
    }
    g_autoptr(GPtrArray) mutants = catalog_add(catalog, file->source, real);
    for (guint i = 0; i < mutants->len; i++)
        g_array_index(file->candidates, Candidate, i).mutant = mutants->pdata[i];
}

Survey *survey_new(Adapter *adapter, const Project *project, const SurveyOptions *options, Catalog *catalog,
                   GError **error) {
    GPtrArray *sources = adapter_open(adapter, project, error);
    if (!sources)
        return NULL;
    g_autoptr(Survey) self = g_new(Survey, 1);
    *self = (Survey){project, sources, g_array_new(FALSE, FALSE, sizeof(FileCandidates))};
    g_array_set_clear_func(self->files, file_clear);

    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    g_autoptr(GPtrArray) scopes = g_ptr_array_new_with_free_func((GDestroyNotify)file_scope_free);
    for (guint i = 0; i < sources->len; i++) {
        FileScope *scope = scope_of_file(options->scope, sources->pdata[i], project, options->root);
        if (scope) {
            g_ptr_array_add(chosen, sources->pdata[i]);
            g_ptr_array_add(scopes, scope);
        }
    }
    if (chosen->len && !adapter_read(adapter, chosen, error))
        return NULL;
    for (guint i = 0; i < chosen->len; i++) {
        FileCandidates file = propose_in(chosen->pdata[i], scopes->pdata[i], options);
        g_array_append_val(self->files, file);
    }
    if (!survey_update(self, adapter, error))
        return NULL;
    FOR_FILES(file, self)
        enter_in_catalog(file, catalog);
    return g_steal_pointer(&self);
}

void survey_free(Survey *self) {
    g_array_unref(self->files);
    g_ptr_array_unref(self->sources);
    g_free(self);
}

void survey_settle(const Survey *self, Catalog *catalog) {
    FOR_FILES(file, self) {
        FOR_CANDIDATES(candidate, file) {
            if (candidate->mutation->ignored)
                catalog_settle(catalog, candidate->mutant, STATUS_IGNORED, candidate->mutation->ignored);
            else if (candidate->is_needless)
                catalog_settle(catalog, candidate->mutant, STATUS_IGNORED, "The block holds another mutant.");
            else if (candidate->error)
                catalog_settle(catalog, candidate->mutant, STATUS_COMPILE_ERROR, candidate->error);
            else if (candidate->is_same_constant)
                catalog_settle(catalog, candidate->mutant, STATUS_IGNORED, "It is the same constant.");
            else if (candidate->rung == RUNG_NONE)
                g_debug("A build of its own: %s:%u: %s", file->source->path, candidate->mutant->result.start.line,
                        candidate->mutation->change);
            candidate->mutant->is_unwoven |= candidate->rung == RUNG_NONE;
            g_ptr_array_add(candidate->mutant->holders, (gpointer)self->project);
        }
    }
}
