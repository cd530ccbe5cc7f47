#include "run/keepsakes.h"

#include "base/paths.h"
#include "platform/files.h"

struct Keepsakes {
    GHashTable *copies; // by the file's path
};

Keepsakes *keepsakes_new(const Writes *writes, const char *root, const char *scratch, GError **error) {
    g_autoptr(Keepsakes) self = g_new(Keepsakes, 1);
    self->copies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *real_root = files_resolve(root);
    for (guint i = 0; writes && i < writes->len; i++) {
        const char *path = (const char *)writes->pdata[i] + 1;
        FileInfo info = files_inspect(path);
        if (info.kind != FILE_REGULAR || !path_is_within(path, real_root) || g_hash_table_contains(self->copies, path))
            continue;
        g_autofree char *name = g_uuid_string_random();
        char *copy = g_build_filename(scratch, name, NULL);
        g_hash_table_insert(self->copies, g_strdup(path), copy);
        if (!files_make_copy(copy, path, error) || !files_set_mode(copy, info.mode, error))
            return NULL;
    }
    return g_steal_pointer(&self);
}

void keepsakes_free(Keepsakes *self) {
    g_hash_table_unref(self->copies);
    g_free(self);
}

gboolean keepsakes_restore(const Keepsakes *self, GError **error) {
    GHashTableIter files;
    g_hash_table_iter_init(&files, self->copies);
    for (gpointer path, copy; g_hash_table_iter_next(&files, &path, &copy);) {
        if (files_have_same_content(path, copy))
            continue;
        g_autoptr(GMappedFile) kept = g_mapped_file_new(copy, FALSE, error);
        g_autofree char *folder = g_path_get_dirname(path);
        g_mkdir_with_parents(folder, 0777);
        gsize length = kept ? g_mapped_file_get_length(kept) : 0;
        if (!kept || !g_file_set_contents_full(path, length ? g_mapped_file_get_contents(kept) : "", (gssize)length,
                                               G_FILE_SET_CONTENTS_CONSISTENT, (int)files_inspect(copy).mode, error))
            return FALSE;
    }
    return TRUE;
}
