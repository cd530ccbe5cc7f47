#include "setup/text_file.h"

char *text_file_read(const char *path, GError **error) {
    g_autofree char *bytes = NULL;
    gsize length = 0;
    if (!g_file_get_contents(path, &bytes, &length, error))
        return NULL;
    if (g_str_has_prefix(bytes, "\xFF\xFE") || g_str_has_prefix(bytes, "\xFE\xFF"))
        return g_convert(bytes, (gssize)length, "UTF-8", "UTF-16", NULL, NULL, error);
    return g_strdup(g_str_has_prefix(bytes, "\xEF\xBB\xBF") ? bytes + 3 : bytes);
}

json_object *text_file_read_json(const char *path) {
    g_autofree char *text = text_file_read(path, NULL);
    g_autoptr(json_object) root = text ? json_tokener_parse(text) : NULL;
    return json_object_is_type(root, json_type_object) ? g_steal_pointer(&root) : NULL;
}

json_object *json_member(json_object *object, const char *name) {
    if (!json_object_is_type(object, json_type_object))
        return NULL;
    json_object_object_foreach(object, key, value) {
        if (g_ascii_strcasecmp(key, name) == 0)
            return value;
    }
    return NULL;
}
