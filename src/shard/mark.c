#include "shard/mark.h"

#include <string.h>

#include "base/paths.h"
#include "project/graph.h"
#include "setup/setup.h"

// Sorted, so that the order of a folder's files on the disk does not matter. Takes the lines.
static char *digest_of(GPtrArray *lines) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    paths_sort(lines);
    for (guint i = 0; i < lines->len; i++)
        g_checksum_update(sum, lines->pdata[i], (gssize)strlen(lines->pdata[i]) + 1);
    g_ptr_array_unref(lines);
    return g_strdup(g_checksum_get_string(sum));
}

static GPtrArray *projects_of(const Plan *plan) {
    GPtrArray *projects = g_ptr_array_new();
    for (guint i = 0; i < plan->suites->len; i++) {
        const Suite *suite = plan->suites->pdata[i];
        g_autoptr(GPtrArray) reached = graph_reach(suite->project);
        g_ptr_array_extend(reached, suite->targets, NULL, NULL);
        for (guint j = 0; j < reached->len; j++)
            if (!g_ptr_array_find(projects, reached->pdata[j], NULL))
                g_ptr_array_add(projects, reached->pdata[j]);
    }
    return projects;
}

static void add_file(GPtrArray *lines, const char *path, const char *root) {
    g_autofree char *content = NULL;
    gsize length = 0;
    if (!g_file_get_contents(path, &content, &length, NULL))
        return;
    g_autofree char *name = path_relative(path, root);
    g_autofree char *digest = g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)content, length);
    g_ptr_array_add(lines, g_strconcat(digest, name, NULL));
}

// What the build writes is left out: it holds the commit and the folder.
static void add_sources(GPtrArray *lines, const Project *project, const char *root) {
    for (char **argument = project->compiler_arguments; *argument; argument++) {
        g_autoptr(GString) word = g_string_new(*argument);
        g_string_replace(word, "\"", "", 0);
        g_autofree char *path = g_canonicalize_filename(word->str, project->folder);
        if (path_has_suffix(path, ".cs") && !path_is_within(path, project->intermediate_folder) &&
            !path_is_within(path, project->packages_folder))
            add_file(lines, path, root);
    }
}

char *mark_sources(const Plan *plan) {
    g_autoptr(GPtrArray) projects = projects_of(plan);
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < projects->len; i++) {
        add_file(lines, ((const Project *)projects->pdata[i])->path, plan->root);
        add_sources(lines, projects->pdata[i], plan->root);
    }
    return digest_of(lines);
}

char *mark_settings(const Plan *plan, const char *choices) {
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(lines, g_strconcat(ALLELE_VERSION " ", choices, NULL));
    for (guint i = 0; i < plan->suites->len; i++) {
        const Project *tests = ((const Suite *)plan->suites->pdata[i])->project;
        g_autofree char *configuration = g_ascii_strdown(project_property(tests, "Configuration"), -1);
        g_autoptr(GString) setup = g_string_new(tests->setup->summary->str);
        g_string_replace(setup, plan->root, "", 0);
        g_ptr_array_add(lines, g_strjoin("\n", tests->name, tests->framework, configuration, setup->str, NULL));
    }
    return digest_of(lines);
}

char *mark_mutants(const GPtrArray *mutants, const guint *shards) {
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < mutants->len; i++) {
        const ResultMutant *mutant = &((const Mutant *)mutants->pdata[i])->result;
        g_ptr_array_add(lines, g_strdup_printf("%s %s %u", mutant->id, status_name(mutant->status), shards[i]));
    }
    return digest_of(lines);
}
