#include "config/document.h"

#include <glib/gstdio.h>

#include "base/error.h"
#include "base/paths.h"
#include "setup/text_file.h"

static char *read_text(const char *path, GError **error) {
    GStatBuf status;
    if (g_stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        fail(error, EXIT_USAGE, "There is no file %s. Check the path.", path);
        return NULL;
    }
    if (status.st_size > DOCUMENT_MOST_BYTES) {
        fail(error, EXIT_USAGE, "%s is larger than 1 MiB, the limit for a configuration file.", path);
        return NULL;
    }
    g_autoptr(GError) cause = NULL;
    g_autofree char *text = text_file_read(path, &cause);
    if (!text) {
        fail(error, EXIT_USAGE, "Cannot read %s: %s.", path, cause->message);
        return NULL;
    }
    // A comment may be in an old code page.
    return g_utf8_make_valid(text, -1);
}

Document *document_load(const char *path, GError **error) {
    g_autofree char *text = read_text(path, error);
    if (!text)
        return NULL;
    g_autoptr(Document) self = g_new(Document, 1);
    *self = (Document){NULL, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    gboolean is_yaml = path_has_suffix(path, ".yaml") || path_has_suffix(path, ".yml");
    if ((is_yaml ? document_read_yaml : document_read_json)(self, text, error))
        return g_steal_pointer(&self);
    g_prefix_error(error, "%s:", path);
    return NULL;
}

void document_free(Document *self) {
    json_object_put(self->root);
    g_hash_table_unref(self->lines);
    g_free(self);
}

static char *place_of(const json_object *parent, const char *key) {
    return g_strdup_printf("%p %s", (const void *)parent, key);
}

void document_set_line(Document *self, const json_object *parent, const char *key, guint line) {
    g_hash_table_insert(self->lines, place_of(parent, key), GUINT_TO_POINTER(line));
}

guint document_line(const Document *self, const json_object *parent, const char *key) {
    g_autofree char *place = place_of(parent, key);
    guint line = GPOINTER_TO_UINT(g_hash_table_lookup(self->lines, place));
    return MAX(line, 1);
}
