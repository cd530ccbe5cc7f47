#include "base/paths.h"

#include <string.h>

gboolean path_is_within(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return length > 0 && strncmp(path, folder, length) == 0 &&
           (path[length] == '\0' || path[length] == '/' || folder[length - 1] == '/');
}

char *path_common_folder(const char *folder, const char *path) {
    char *common = g_strdup(folder);
    while (!path_is_within(path, common)) {
        g_autofree char *child = common;
        common = g_path_get_dirname(child);
    }
    return common;
}

char *path_relative(const char *path, const char *folder) {
    g_autofree char *common = path_common_folder(folder, path);
    GString *relative = g_string_new(NULL);
    const char *climb = folder + strlen(common);
    for (const char *at = climb; *at; at++)
        if (*at == '/' || at == climb)
            g_string_append(relative, "../");
    const char *descent = path + strlen(common);
    return g_string_free(g_string_append(relative, descent + (*descent == '/')), FALSE);
}

char *path_with_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    int stem = dot && !strchr(dot, '/') ? (int)(dot - path) : (int)strlen(path);
    return g_strdup_printf("%.*s%s", stem, path, extension);
}

gboolean path_has_suffix(const char *path, const char *suffix) {
    size_t length = strlen(path);
    size_t wanted = strlen(suffix);
    return length >= wanted && g_ascii_strcasecmp(path + length - wanted, suffix) == 0;
}

static gint compare_paths(gconstpointer a, gconstpointer b) {
    return g_strcmp0(*(const char *const *)a, *(const char *const *)b);
}

void paths_sort(GPtrArray *paths) {
    g_ptr_array_sort(paths, compare_paths);
}

gboolean paths_hold(GHashTable *places, const char *path) {
    g_autofree char *outer = g_strdup(path);
    for (char *end = outer + strlen(outer); end; end = strrchr(outer, '/')) {
        *end = '\0';
        if (g_hash_table_contains(places, *outer ? outer : "/"))
            return TRUE;
    }
    return FALSE;
}
