#include "project/entry.h"

#include <string.h>

#include "base/error.h"
#include "base/paths.h"

static gboolean is_solution(const char *name) {
    return path_has_suffix(name, ".sln") || path_has_suffix(name, ".slnx");
}

// MSBuild takes the solution when one project has the same name.
static const char *solution_of_pair(const GPtrArray *names) {
    if (names->len != 2 || is_solution(names->pdata[0]) == is_solution(names->pdata[1]))
        return NULL;
    g_autofree char *first = path_with_extension(names->pdata[0], "");
    g_autofree char *second = path_with_extension(names->pdata[1], "");
    return g_ascii_strcasecmp(first, second) == 0 ? names->pdata[is_solution(names->pdata[0]) ? 0 : 1] : NULL;
}

static char *find(const char *named, gboolean wants_project, GError **error) {
    g_autofree char *path = g_canonicalize_filename(named, NULL);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&path);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    if (!folder) {
        fail(error, EXIT_NO_PROJECT, "Cannot open %s. Check the path.", path);
        return NULL;
    }

    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(folder));)
        if ((is_solution(name) && !wants_project) || path_has_suffix(name, ".csproj"))
            g_ptr_array_add(names, g_strdup(name));
    const char *choice = names->len == 1 ? names->pdata[0] : solution_of_pair(names);
    if (choice)
        return g_build_filename(path, choice, NULL);

    if (names->len == 0) {
        fail(error, EXIT_NO_PROJECT,
             "There is no .csproj, .sln or .slnx file in %s. Run allele in the folder of a test project or a "
             "solution, or name one with --test-project or --solution.",
             path);
        return NULL;
    }
    paths_sort(names);
    g_ptr_array_add(names, NULL);
    g_autofree char *list = g_strjoinv(", ", (char **)names->pdata);
    fail(error, EXIT_NO_PROJECT, "There are several candidates in %s: %s. Name one with --solution or --test-project.",
         path, list);
    return NULL;
}

char *entry_find(const char *named, GError **error) {
    return find(named, FALSE, error);
}

GPtrArray *entry_find_tests(const GPtrArray *names, GError **error) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = find(names->pdata[i], TRUE, error);
        if (!path)
            return NULL;
        if (!g_ptr_array_find_with_equal_func(paths, path, g_str_equal, NULL))
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
    return g_steal_pointer(&paths);
}
