#include "pr/inner_path.h"

#include <string.h>

#include "base/paths.h"

char *inner_path_tidy(const char *path) {
    g_autofree char *forward = g_strdelimit(g_strdup(path), "\\", '/');
    g_auto(GStrv) names = g_strsplit(forward, "/", -1);
    g_autoptr(GString) tidy = g_string_new(NULL);
    if (*forward == '/')
        return NULL;
    for (char **name = names; *name; name++) {
        if (g_str_equal(*name, "..")) {
            if (tidy->len == 0)
                return NULL;
            g_string_truncate(tidy, (gsize)(strrchr(tidy->str, '/') - tidy->str));
        } else if (**name && !g_str_equal(*name, ".")) {
            g_string_append(g_string_append_c(tidy, '/'), *name);
        }
    }
    return g_strdup(tidy->str + (tidy->len > 0));
}

const char *inner_path_below(const char *path, const char *root) {
    if (*root && !path_is_within(path, root))
        return NULL;
    const char *rest = path + strlen(root);
    return rest + (*rest == '/');
}

gboolean inner_path_is_below_any(const char *path, const GPtrArray *roots) {
    for (guint i = 0; i < roots->len; i++)
        if (inner_path_below(path, roots->pdata[i]))
            return TRUE;
    return FALSE;
}
