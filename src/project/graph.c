#include "project/graph.h"

#include <string.h>

static void link_to(GPtrArray *links, GHashTable *by_assembly, const char *assembly) {
    Project *project = g_hash_table_lookup(by_assembly, assembly);
    if (project && !g_ptr_array_find(links, project, NULL))
        g_ptr_array_add(links, project);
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
    }
}

// A dependency of the project that has not been seen yet, or NULL.
static Project *next_unseen(const Project *project, GHashTable *seen) {
    for (guint i = 0; i < project->uses->len + project->runs->len; i++) {
        Project *other =
            i < project->uses->len ? project->uses->pdata[i] : project->runs->pdata[i - project->uses->len];
        if (g_hash_table_add(seen, other))
            return other;
    }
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
