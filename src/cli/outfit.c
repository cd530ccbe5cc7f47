#include "cli/outfit.h"

#include "base/paths.h"
#include "project/graph.h"
#include "rewrite/rewriter.h"
#include "setup/setup.h"

static gboolean is_suite(const Plan *plan, const Project *project) {
    for (guint i = 0; i < plan->suites->len; i++)
        if (((Suite *)plan->suites->pdata[i])->project == project)
            return TRUE;
    return FALSE;
}

gboolean outfit_projects(Job *job, GError **error) {
    g_autofree char *folder = g_path_get_dirname(job->build.entry);
    g_autofree char *built = graph_folder(job->projects);
    g_autofree char *guarded = path_common_folder(built, job->plan->root);
    SetupOptions options = {job->options->settings, job->options->test_filter, folder, job->build.scratch};
    for (guint i = 0; i < job->projects->len; i++) {
        Project *project = job->projects->pdata[i];
        project->rewriter = rewriter_new(job->toolchain, project, guarded, job->build.scratch);
        if (!is_suite(job->plan, project))
            continue;
        project->setup = setup_new(job->toolchain, project, &options, error);
        if (!project->setup)
            return FALSE;
        if (project->setup->filter)
            console_note(job->console, "%s runs only the tests that match '%s'.", project->name,
                         project->setup->filter_text);
    }
    return TRUE;
}

void outfit_remove(Job *job) {
    for (guint i = 0; job->projects && i < job->projects->len; i++) {
        Project *project = job->projects->pdata[i];
        g_clear_pointer(&project->rewriter, rewriter_free);
        g_clear_pointer(&project->setup, setup_free);
    }
}
