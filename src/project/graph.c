#include "project/graph.h"

#include <string.h>

#include "base/paths.h"
#include "platform/files.h"

static void link_to(GPtrArray *links, GHashTable *by_assembly, const char *assembly) {
    Project *project = g_hash_table_lookup(by_assembly, assembly);
    if (project && !g_ptr_array_find(links, project, NULL))
        g_ptr_array_add(links, project);
}

// Tests that reference nothing can only be about the programs that the solution builds beside them.
static void link_started(Project *tests, const GPtrArray *projects) {
    for (guint i = 0; i < projects->len; i++) {
        Project *other = projects->pdata[i];
        if (!other->is_test && project_builds(tests, other->path) && !g_ptr_array_find(tests->runs, other, NULL))
            g_ptr_array_add(tests->starts, other);
    }
    if (tests->uses->len + tests->runs->len + tests->starts->len > 0)
        return;
    for (guint i = 0; i < projects->len; i++)
        if (!((Project *)projects->pdata[i])->is_test)
            g_ptr_array_add(tests->starts, projects->pdata[i]);
}

// Commands are made of properties, so the sign is a project file that has one and names the program's assembly.
static void mark_build_steps(const Project *project) {
    g_autofree char *text = NULL;
    if (!g_file_get_contents(project->path, &text, NULL, NULL) || !strstr(text, "<Exec"))
        return;
    for (guint i = 0; i < project->uses->len; i++) {
        Project *used = project->uses->pdata[i];
        g_autofree char *name = g_path_get_basename(used->assembly);
        used->is_build_step |=
            g_strv_contains((const char *const *)used->compiler_arguments, "/target:exe") && strstr(text, name);
    }
}

void graph_link(const GPtrArray *projects) {
    g_autoptr(GHashTable) by_assembly = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < projects->len; i++)
        g_hash_table_insert(by_assembly, ((Project *)projects->pdata[i])->assembly, projects->pdata[i]);
    for (guint i = 0; i < projects->len; i++) {
        Project *project = projects->pdata[i];
        for (guint j = 0; j < project->references->len; j++)
            link_to(project->uses, by_assembly, project->references->pdata[j]);
        for (char **argument = project->compiler_arguments; *argument; argument++) {
            if (!g_str_has_prefix(*argument, "/analyzer:"))
                continue;
            g_autoptr(GString) file = g_string_new(*argument + strlen("/analyzer:"));
            g_string_replace(file, "\"", "", 0);
            g_autofree char *assembly = g_canonicalize_filename(file->str, project->folder);
            link_to(project->runs, by_assembly, assembly);
        }
        if (project->is_test)
            link_started(project, projects);
    }
    for (guint i = 0; i < projects->len; i++)
        mark_build_steps(projects->pdata[i]);
}

// A dependency of the project that has not been seen yet, or NULL.
static Project *next_unseen(const Project *project, GHashTable *seen) {
    const GPtrArray *links[] = {project->uses, project->runs, project->starts};
    for (gsize kind = 0; kind < G_N_ELEMENTS(links); kind++)
        for (guint i = 0; i < links[kind]->len; i++)
            if (g_hash_table_add(seen, links[kind]->pdata[i]))
                return links[kind]->pdata[i];
    return NULL;
}

GPtrArray *graph_reach(const Project *project) {
    GPtrArray *ordered = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) path = g_ptr_array_new();
    g_ptr_array_add(path, (gpointer)project);
    g_hash_table_add(seen, (gpointer)project);
    while (path->len) {
        Project *next = next_unseen(path->pdata[path->len - 1], seen);
        if (next)
            g_ptr_array_add(path, next);
        else
            g_ptr_array_add(ordered, g_ptr_array_steal_index(path, path->len - 1));
    }
    return ordered;
}

GPtrArray *graph_tools(const Project *project) {
    GPtrArray *tools = g_ptr_array_new();
    for (guint i = 0; i < project->runs->len; i++)
        g_ptr_array_extend_and_steal(tools, graph_reach(project->runs->pdata[i]));
    return tools;
}

gboolean graph_is_outranked(const Project *tests, const GPtrArray *reached, const Project *project) {
    g_autofree char *name = g_path_get_basename(project->assembly);
    g_autofree char *output = g_path_get_dirname(tests->assembly);
    g_autofree char *copy = g_build_filename(output, name, NULL);
    const Project *best = NULL;
    for (guint i = 0; i < reached->len; i++) {
        const Project *rival = reached->pdata[i];
        g_autofree char *rival_name = g_path_get_basename(rival->assembly);
        if (g_str_equal(name, rival_name) && (!best || files_have_same_content(rival->assembly, copy)))
            best = rival;
    }
    return best != project;
}

char *graph_folder(const GPtrArray *projects) {
    char *common = g_strdup(((Project *)projects->pdata[0])->folder);
    for (guint i = 0; i < projects->len; i++) {
        const Project *project = projects->pdata[i];
        const char *paths[] = {project->folder, project->assembly, project->intermediate_folder};
        for (gsize j = 0; j < G_N_ELEMENTS(paths); j++) {
            g_autofree char *narrow = common;
            common = path_common_folder(narrow, paths[j]);
        }
    }
    return common;
}
