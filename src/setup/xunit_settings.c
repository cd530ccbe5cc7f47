#include "setup/xunit_settings.h"

#include "base/paths.h"

// Takes `value`. xUnit ignores the case of names, so one spelling must do for all.
static void put(json_object *settings, const char *name, json_object *value) {
    g_autofree char *lower = g_ascii_strdown(name, -1);
    json_object_object_add(settings, lower, value);
}

static void put_all(json_object *settings, json_object *object) {
    if (!json_object_is_type(object, json_type_object))
        return;
    json_object_object_foreach(object, name, value) {
        put(settings, name, json_object_get(value));
    }
}

static json_object *typed(const char *text) {
    gint64 number = 0;
    if (g_ascii_strcasecmp(text, "true") == 0 || g_ascii_strcasecmp(text, "false") == 0)
        return json_object_new_boolean(g_ascii_tolower(*text) == 't');
    if (g_ascii_string_to_signed(text, 10, G_MININT32, G_MAXINT32, &number, NULL))
        return json_object_new_int64(number);
    return json_object_new_string(text);
}

json_object *xunit_settings_merge(const char *assembly, const RunSettings *run_settings, json_object *test_config) {
    if (!test_config && (!run_settings || run_settings->xunit->len == 0))
        return NULL;
    g_autofree char *folder = g_path_get_dirname(assembly);
    g_autofree char *own = path_with_extension(assembly, ".xunit.runner.json");
    g_autofree char *shared = g_build_filename(folder, "xunit.runner.json", NULL);
    g_autoptr(json_object) file = text_file_read_json(g_file_test(own, G_FILE_TEST_EXISTS) ? own : shared);
    json_object *settings = json_object_new_object();
    put_all(settings, file);
    for (guint i = 0; run_settings && i < run_settings->xunit->len; i++) {
        g_auto(GStrv) pair = g_strsplit(run_settings->xunit->pdata[i], "=", 2);
        put(settings, pair[0], typed(pair[1]));
    }
    put_all(settings, test_config);
    return settings;
}
