#include "setup/run_settings.h"

#include <string.h>

#include "base/error.h"
#include "setup/text_file.h"

typedef struct {
    RunSettings *settings;
    GString *place; // the open elements, as "/RunSettings/xUnit"
    GString *text;
    gboolean has_root;
} Reading;

static void open_element(G_GNUC_UNUSED GMarkupParseContext *context, const char *name, G_GNUC_UNUSED const char **names,
                         G_GNUC_UNUSED const char **values, gpointer data, G_GNUC_UNUSED GError **error) {
    Reading *self = data;
    g_string_append_printf(self->place, "/%s", name);
    g_string_truncate(self->text, 0);
    self->has_root |= g_str_equal(self->place->str, "/RunSettings");
}

static void add_text(G_GNUC_UNUSED GMarkupParseContext *context, const char *text, gsize length, gpointer data,
                     G_GNUC_UNUSED GError **error) {
    g_string_append_len(((Reading *)data)->text, text, (gssize)length);
}

static void close_element(G_GNUC_UNUSED GMarkupParseContext *context, const char *name, gpointer data,
                          G_GNUC_UNUSED GError **error) {
    Reading *self = data;
    RunSettings *settings = self->settings;
    const char *parent = g_string_truncate(self->place, self->place->len - strlen(name) - 1)->str;
    g_autofree char *trimmed = g_strstrip(g_strdup(self->text->str));
    if (g_str_equal(parent, "/RunSettings/RunConfiguration/EnvironmentVariables"))
        g_ptr_array_add(settings->variables, g_strconcat(name, "=", *trimmed ? self->text->str : "", NULL));
    else if (g_str_equal(parent, "/RunSettings/xUnit"))
        g_ptr_array_add(settings->xunit, g_strconcat(name, "=", trimmed, NULL));
    else if (g_str_equal(parent, "/RunSettings/RunConfiguration") && g_str_equal(name, "TestCaseFilter") && *trimmed &&
             !settings->filter)
        settings->filter = g_steal_pointer(&trimmed);
}

RunSettings *run_settings_load(const char *path, GError **error) {
    static const GMarkupParser parser = {open_element, close_element, add_text, NULL, NULL};
    g_autoptr(RunSettings) self = g_new(RunSettings, 1);
    *self = (RunSettings){g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free), NULL};
    g_autoptr(GString) place = g_string_new(NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    Reading reading = {self, place, text, FALSE};
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&parser, G_MARKUP_TREAT_CDATA_AS_TEXT, &reading, NULL);
    g_autoptr(GError) fault = NULL;
    g_autofree char *xml = text_file_read(path, &fault);
    if (xml && g_markup_parse_context_parse(context, xml, -1, &fault) &&
        g_markup_parse_context_end_parse(context, &fault) && reading.has_root)
        return g_steal_pointer(&self);
    fail(error, EXIT_USAGE, "Cannot use the settings file %s: %s. Mend it, or name another with --settings.", path,
         fault ? fault->message : "it has no RunSettings element");
    return NULL;
}

void run_settings_free(RunSettings *self) {
    g_ptr_array_unref(self->variables);
    g_ptr_array_unref(self->xunit);
    g_free(self->filter);
    g_free(self);
}
