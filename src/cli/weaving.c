#include "cli/weaving.h"

#include "host/switchboard.h"
#include "platform/files.h"
#include "project/graph.h"
#include "rewrite/rewriter.h"
#include "weave/weave.h"

// Takes the survey, which is NULL if that has failed.
static gboolean weave_survey(Weaving *self, Job *job, Survey *survey, const char *purpose, GError **error) {
    if (!survey)
        return FALSE;
    const Project *target = survey->project;
    g_ptr_array_add(self->surveys, survey);
    if (survey->files->len == 0)
        return TRUE;
    g_autofree char *folder = g_strdup_printf("%s/%s-%u", scratch_path(job->scratch), purpose, self->surveys->len);
    g_autofree char *name = g_path_get_basename(target->assembly);
    char *path = g_build_filename(folder, name, NULL);
    g_hash_table_insert(self->assemblies, (gpointer)target, path);
    g_autofree char *switch_runtime = toolchain_read_asset(job->toolchain, "Switches.cs", error);
    if (!switch_runtime || !files_make_folder(folder, error) ||
        !weave_project(job->adapter, survey, switch_runtime, path, &self->site_count, error) ||
        !rewriter_apply(target->rewriter, path, error))
        return FALSE;
    survey_settle(survey, job->catalog);
    job_end_phase(job, "weave");
    return TRUE;
}

// The array borrows the paths.
static GPtrArray *weaving_assemblies_of(const Weaving *self, const GPtrArray *projects) {
    GPtrArray *paths = g_ptr_array_new();
    for (guint i = 0; i < projects->len; i++)
        if (g_hash_table_contains(self->assemblies, projects->pdata[i]))
            g_ptr_array_add(paths, g_hash_table_lookup(self->assemblies, projects->pdata[i]));
    return paths;
}

Rig *weaving_rig_for(const Weaving *self, const Job *job, const Suite *suite, GError **error) {
    g_autoptr(GPtrArray) assemblies = weaving_assemblies_of(self, suite->targets);
    Rig *rig = rig_new(job->toolchain, suite->project, self->site_count, scratch_path(job->scratch), error);
    for (guint i = 0; rig && i < assemblies->len; i++)
        rig_add_assembly(rig, assemblies->pdata[i]);
    return rig;
}

// Runs the woven generators over each project that uses them, and marks the mutants that they reach.
static gboolean trace_generators(const Weaving *self, Job *job, GError **error) {
    g_autoptr(Switchboard) switchboard = switchboard_new(adapter_switches_path(job->adapter), self->site_count, error);
    for (guint i = 0; switchboard && i < job->projects->len; i++) {
        g_autoptr(GPtrArray) tools = graph_tools(job->projects->pdata[i]);
        g_autoptr(GPtrArray) woven = weaving_assemblies_of(self, tools);
        g_auto(RebuildReply) reply = {0};
        if (woven->len &&
            !adapter_rebuild(job->adapter, &(RebuildRequest){job->projects->pdata[i], "", "", woven, 0}, &reply, error))
            return FALSE;
    }
    GPtrArray *mutants = catalog_mutants(job->catalog);
    for (guint i = 0; switchboard && i < mutants->len; i++)
        ((Mutant *)mutants->pdata[i])->runs_in_build =
            switchboard_has_hits(switchboard, ((Mutant *)mutants->pdata[i])->sites);
    return switchboard != NULL;
}

static Weaving *weaving_new_empty(void) {
    Weaving *self = g_new(Weaving, 1);
    *self = (Weaving){g_ptr_array_new_with_free_func((GDestroyNotify)survey_free),
                      g_hash_table_new_full(NULL, NULL, NULL, g_free), 0};
    return self;
}

Weaving *weaving_new(Job *job, GError **error) {
    g_autoptr(Weaving) self = weaving_new_empty();
    for (guint i = 0; i < job->plan->targets->len; i++)
        if (!weave_survey(self, job, job_survey(job, job->plan->targets->pdata[i], error), "woven", error))
            return NULL;
    return job_close_catalog(job, error) && trace_generators(self, job, error) ? g_steal_pointer(&self) : NULL;
}

Weaving *weaving_new_of_probes(Job *job, GError **error) {
    g_autoptr(Weaving) self = weaving_new_empty();
    g_autoptr(Scope) scope = scope_new(job->options->mutate, error);
    SurveyOptions options = {scope, job->filters, LEVEL_NONE, job->plan->root};
    for (guint i = 0; scope && i < job->plan->targets->len; i++) {
        Survey *survey = survey_new(job->adapter, job->plan->targets->pdata[i], &options, job->catalog, error);
        if (!weave_survey(self, job, survey, "probed", error))
            return NULL;
    }
    return scope ? g_steal_pointer(&self) : NULL;
}

void weaving_free(Weaving *self) {
    g_ptr_array_unref(self->surveys);
    g_hash_table_unref(self->assemblies);
    g_free(self);
}
