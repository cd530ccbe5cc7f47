// Weaves, compiles, and learns from the errors until there are none. A mutant that is blamed is first checked as a
// plain text edit. If that compiles the fault is its switch's, which moves up a rung.
#include "weave/weave.h"

#include "base/error.h"
#include "weave/budget.h"
#include "weave/check.h"
#include "weave/gates.h"
#include "weave/render.h"

typedef struct {
    Survey *survey;
    GArray *sources;      // EditedSource, one for each file of the survey
    GPtrArray *stretches; // an array for each
} Attempt;

// The candidates that one error may be due to.
typedef struct {
    GPtrArray *suspects;
    const Node *unit;
    gboolean is_precise; // it lies in their switch, and not merely in their member
} Blame;

static void blame_clear(gpointer blame) {
    g_ptr_array_unref(((Blame *)blame)->suspects);
}

static Blame blame_error(const Attempt *attempt, const CompileError *error) {
    Blame blame = {.suspects = g_ptr_array_new()};
    for (guint i = 0; i < attempt->sources->len; i++) {
        const FileCandidates *file = &g_array_index(attempt->survey->files, FileCandidates, i);
        if (file->source->number != error->source)
            continue;
        const Stretch *stretch = stretch_at(attempt->stretches->pdata[i], error->offset);
        blame.is_precise = stretch->copy_of || stretch->is_switch;
        blame.unit = node_unit(
            node_at(file->source->tree, stretch->original + (blame.is_precise ? 0 : error->offset - stretch->start)));
        FOR_CANDIDATES(candidate, file) {
            if (candidate_is_live(candidate) &&
                (stretch->copy_of     ? candidate == stretch->copy_of
                 : stretch->is_switch ? candidate->site == stretch->site
                                      : node_unit(candidate->mutation->node) == blame.unit))
                g_ptr_array_add(blame.suspects, candidate);
        }
    }
    return blame;
}

static gboolean check_suspects(Adapter *adapter, const Survey *survey, const GArray *blames, GError **error) {
    g_autoptr(GHashTable) suspects = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < blames->len; i++) {
        const GPtrArray *some = g_array_index(blames, Blame, i).suspects;
        for (guint j = 0; j < some->len; j++)
            g_hash_table_add(suspects, some->pdata[j]);
    }
    g_autoptr(GPtrArray) unchecked = g_ptr_array_new();
    FOR_FILES(file, survey) {
        FOR_CANDIDATES(candidate, file)
            if (!candidate->is_checked && g_hash_table_contains(suspects, candidate))
                g_ptr_array_add(unchecked, candidate);
    }
    return check_candidates(adapter, unchecked, error);
}

// An error that is only somewhere in a member may follow from a precise one, or from a mutant that proved invalid.
static void move_up(const GArray *blames) {
    g_autoptr(GHashTable) explained = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) moved = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < blames->len; i++) {
        const Blame *blame = &g_array_index(blames, Blame, i);
        for (guint j = 0; j < blame->suspects->len; j++)
            if (blame->is_precise || ((const Candidate *)blame->suspects->pdata[j])->error)
                g_hash_table_add(explained, (gpointer)blame->unit);
    }
    for (guint i = 0; i < blames->len; i++) {
        const Blame *blame = &g_array_index(blames, Blame, i);
        for (guint j = 0; j < blame->suspects->len; j++) {
            Candidate *suspect = blame->suspects->pdata[j];
            if ((blame->is_precise || !g_hash_table_contains(explained, blame->unit)) &&
                g_hash_table_add(moved, suspect))
                suspect->rung++;
        }
    }
}

// A generator may insist on a member's form, such as a body after `=>`. Tells whether there were any.
static gboolean drop_probes(Survey *survey) {
    gboolean had_some = FALSE;
    FOR_FILES(file, survey) {
        had_some |= file->probes != NULL;
        g_clear_pointer(&file->probes, g_array_unref);
    }
    return had_some;
}

static gboolean learn(Adapter *adapter, const Attempt *attempt, const GArray *errors, GError **error) {
    g_autoptr(GArray) blames = g_array_new(FALSE, FALSE, sizeof(Blame));
    g_array_set_clear_func(blames, blame_clear);
    gboolean has_suspect = FALSE;
    for (guint i = 0; i < errors->len; i++) {
        g_debug("%s", g_array_index(errors, CompileError, i).message);
        Blame blame = blame_error(attempt, &g_array_index(errors, CompileError, i));
        has_suspect |= blame.suspects->len > 0;
        g_array_append_val(blames, blame);
    }
    if (!has_suspect && drop_probes(attempt->survey))
        return TRUE;
    if (!has_suspect)
        return fail(error, EXIT_FAULT,
                    "allele cannot compile %s, although 'dotnet build' can:\n  %s\nLeave the project out "
                    "with --project or --mutate, and please report this.",
                    attempt->survey->project->name, g_array_index(errors, CompileError, 0).message);
    if (!check_suspects(adapter, attempt->survey, blames, error))
        return FALSE;
    move_up(blames);
    return survey_update(attempt->survey, adapter, error);
}

gboolean weave_project(Adapter *adapter, Survey *survey, const char *switch_runtime, const char *path,
                       guint *site_count, GError **error) {
    for (;;) {
        g_autoptr(GArray) sources = edited_sources_new();
        g_autoptr(GPtrArray) stretches = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
        guint next_site = *site_count;
        FOR_FILES(file, survey) {
            budget_apply(file);
            GArray *map = g_array_new(FALSE, FALSE, sizeof(Stretch));
            g_ptr_array_add(stretches, map);
            g_array_append_vals(sources, &(EditedSource){file->source->number, render_file(file, &next_site, map)}, 1);
        }
        g_autoptr(GString) runtime = g_string_new(switch_runtime);
        gates_append_classes(runtime, *site_count, next_site);
        g_autoptr(GArray) errors = adapter_emit(adapter, sources, runtime->str, path, error);
        if (errors && errors->len == 0) {
            *site_count = next_site;
            break;
        }
        if (!errors || !learn(adapter, &(Attempt){survey, sources, stretches}, errors, error))
            return FALSE;
    }
    FOR_FILES(file, survey) {
        FOR_CANDIDATES(candidate, file)
            if (candidate_is_live(candidate))
                g_array_append_val(candidate->mutant->sites, candidate->site);
    }
    return TRUE;
}
