#include "cli/weaving.h"

#include "host/switchboard.h"
#include "platform/files.h"
#include "project/graph.h"
#include "rewrite/rewriter.h"
#include "weave/weave.h"

static gboolean weave_target(Weaving *self, Job *job, const Project *target, const char *switch_runtime,
                             GError **error) {
    Survey *survey = job_survey(job, target, error);
    if (!survey)
        return FALSE;
    g_ptr_array_add(self->surveys, survey);
    if (survey->files->len == 0)
        return TRUE;
    g_autofree char *folder = g_strdup_printf("%s/woven-%u", scratch_path(job->scratch), self->surveys->len);
    g_autofree char *name = g_path_get_basename(target->assembly);
    char *path = g_build_filename(folder, name, NULL);
    g_hash_table_insert(self->assemblies, (gpointer)target, path);
    if (!files_make_folder(folder, error) ||
        !weave_project(job->adapter, survey, switch_runtime, path, &self->site_count, error) ||
        !rewriter_apply(target->rewriter, path, error))
        return FALSE;
    survey_settle(survey, job->catalog);
    job_end_phase(job, "weave");
    return TRUE;
}

GPtrArray *weaving_assemblies_of(const Weaving *self, const GPtrArray *projects) {
    GPtrArray *paths = g_ptr_array_new();
    for (guint i = 0; i < projects->len; i++)
        if (g_hash_table_contains(self->assemblies, projects->pdata[i]))
            g_ptr_array_add(paths, g_hash_table_lookup(self->assemblies, projects->pdata[i]));
    return paths;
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

Weaving *weaving_new(Job *job, GError **error) {
    g_autoptr(Weaving) self = g_new(Weaving, 1);
    *self = (Weaving){g_ptr_array_new_with_free_func((GDestroyNotify)survey_free),
                      g_hash_table_new_full(NULL, NULL, NULL, g_free), 0};
    g_autofree char *switch_runtime = toolchain_read_asset(job->toolchain, "Switches.cs", error);
    for (guint i = 0; switch_runtime && i < job->plan->targets->len; i++)
        if (!weave_target(self, job, job->plan->targets->pdata[i], switch_runtime, error))
            return NULL;
    return switch_runtime && job_close_catalog(job, error) && trace_generators(self, job, error)
               ? g_steal_pointer(&self)
               : NULL;
}

void weaving_free(Weaving *self) {
    g_ptr_array_unref(self->surveys);
    g_hash_table_unref(self->assemblies);
    g_free(self);
}
