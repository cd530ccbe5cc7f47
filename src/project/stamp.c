#include "project/stamp.h"

#include "base/paths.h"
#include "platform/files.h"

enum { MOST_FILES = 200 * 1000 };

struct Stamp {
    GHashTable *files; // FileInfo by path
};

Stamp *stamp_new(void) {
    return g_memdup2(&(Stamp){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)}, sizeof(Stamp));
}

void stamp_free(Stamp *self) {
    g_hash_table_unref(self->files);
    g_free(self);
}

static void add(Stamp *self, const char *path, FileInfo info) {
    g_autofree char *target = info.kind == FILE_LINK ? files_resolve(path) : NULL;
    if (target)
        info = files_inspect(target);
    g_hash_table_insert(self->files, g_strdup(path), g_memdup2(&info, sizeof info));
}

void stamp_add_file(Stamp *self, const char *path) {
    if (!g_hash_table_contains(self->files, path))
        add(self, path, files_inspect(path));
}

static gboolean is_full(const Stamp *self) {
    return g_hash_table_size(self->files) > MOST_FILES;
}

// Editors keep these beside a file that is open.
static gboolean is_backup(const char *name) {
    return path_has_suffix(name, "~") || path_has_suffix(name, ".swp");
}

void stamp_add_tree(Stamp *self, const char *folder, gboolean (*is_skipped)(const char *name)) {
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    for (g_ptr_array_add(folders, g_strdup(folder)); folders->len > 0 && !is_full(self);) {
        g_autofree char *current = g_ptr_array_steal_index(folders, folders->len - 1);
        g_autoptr(GPtrArray) names = files_list(current, NULL);
        for (guint i = 0; names && i < names->len; i++) {
            g_autofree char *path = g_build_filename(current, names->pdata[i], NULL);
            FileInfo info = files_inspect(path);
            if (info.kind == FILE_FOLDER && !(is_skipped && is_skipped(names->pdata[i])))
                g_ptr_array_add(folders, g_steal_pointer(&path));
            else if (info.kind != FILE_FOLDER && !is_backup(path))
                add(self, path, info);
        }
    }
}

static gboolean has_changed_since(G_GNUC_UNUSED gpointer path, gpointer info, gpointer time_ns) {
    return ((FileInfo *)info)->kind != FILE_ABSENT && ((FileInfo *)info)->changed_ns >= *(gint64 *)time_ns;
}

gboolean stamp_is_newer(const Stamp *self, gint64 time_ns) {
    return g_hash_table_find(self->files, has_changed_since, &time_ns) != NULL;
}

static gboolean has_ending(gpointer path, G_GNUC_UNUSED gpointer info, gpointer ending) {
    return g_str_has_suffix(path, ending);
}

gboolean stamp_has_name(const Stamp *self, const char *name) {
    g_autofree char *ending = g_strconcat("/", name, NULL);
    return g_hash_table_find(self->files, has_ending, ending) != NULL;
}

GPtrArray *stamp_changes(const Stamp *self, const Stamp *earlier) {
    if (is_full(self) || g_hash_table_size(self->files) != g_hash_table_size(earlier->files))
        return NULL;
    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    GHashTableIter files;
    g_hash_table_iter_init(&files, self->files);
    for (gpointer path, value; g_hash_table_iter_next(&files, &path, &value);) {
        const FileInfo *now = value, *then = g_hash_table_lookup(earlier->files, path);
        if (!then || then->kind != now->kind)
            return NULL;
        if (now->changed_ns != then->changed_ns || now->size != then->size || now->inode != then->inode)
            g_ptr_array_add(changed, path);
    }
    return g_steal_pointer(&changed);
}
