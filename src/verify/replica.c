#include "verify/replica.h"

#include "base/error.h"
#include "base/paths.h"
#include "platform/files.h"
#include "project/project.h"

struct Replica {
    char *folder, *root;
    const GPtrArray *projects;
    gboolean is_filled;
};

char *replica_path(const Replica *self, const char *path) {
    return g_build_filename(self->folder, path, NULL);
}

// Of the entry `name` in the folder `parent`, which has these `names`.
static gboolean is_left_out(const Replica *self, const char *parent, const GPtrArray *names, const char *name) {
    g_autofree char *path = g_build_filename(parent, name, NULL);
    if (g_str_equal(name, ".allele") || path_is_within(self->folder, path))
        return TRUE;
    if (!g_str_equal(name, "bin") && !g_str_equal(name, "obj"))
        return FALSE;
    for (guint i = 0; i < names->len; i++)
        if (path_has_suffix(names->pdata[i], "proj"))
            return TRUE;
    for (guint i = 0; i < self->projects->len; i++) {
        const Project *project = self->projects->pdata[i];
        if (!path_is_within(project->folder, path) &&
            (path_is_within(project->assembly, path) || path_is_within(project->intermediate_folder, path)))
            return TRUE;
    }
    return FALSE;
}

static gboolean reset_link(const Replica *self, const char *real, const char *copy, GError **error) {
    g_autofree char *target = g_file_read_link(real, error);
    if (!target)
        return FALSE;
    g_autofree char *mirrored = g_path_is_absolute(target) ? replica_path(self, target) : g_strdup(target);
    return files_remove(copy, error) && files_make_link(copy, mirrored, error);
}

// A file that is put back must look new, or else MSBuild would keep what it built from the edit.
static gboolean reset_file(const Replica *self, const char *real, const FileInfo *info, const char *copy,
                           GError **error) {
    FileInfo held = files_inspect(copy);
    if (held.kind == FILE_REGULAR && held.size == info->size &&
        (held.modified_ns == info->modified_ns || files_have_same_content(real, copy)))
        return TRUE;
    return files_remove(copy, error) && files_make_copy(copy, real, error) && files_set_mode(copy, info->mode, error) &&
           (self->is_filled || files_set_modified(copy, info->modified_ns, error));
}

static gboolean reset_entry(const Replica *self, const char *real, GPtrArray *pending, GError **error) {
    g_autofree char *copy = replica_path(self, real);
    FileInfo info = files_inspect(real);
    if (info.kind == FILE_LINK)
        return reset_link(self, real, copy, error);
    if (info.kind == FILE_REGULAR)
        return reset_file(self, real, &info, copy, error);
    if (info.kind != FILE_FOLDER)
        return files_remove(copy, error);
    g_ptr_array_add(pending, g_strdup(real));
    return files_inspect(copy).kind == FILE_FOLDER || (files_remove(copy, error) && files_make_folder(copy, error));
}

static gboolean reset_folder(const Replica *self, const char *real, GPtrArray *pending, GError **error) {
    g_autofree char *copy = replica_path(self, real);
    g_autoptr(GPtrArray) held = files_list(copy, error);
    // What the user cannot list, the build cannot use.
    g_autoptr(GPtrArray) names = files_list(real, NULL);
    if (!held || !names)
        return held != NULL;
    guint real_count = names->len;
    for (guint i = 0; i < real_count + held->len; i++) {
        const char *name = i < real_count ? names->pdata[i] : held->pdata[i - real_count];
        g_autofree char *path = g_build_filename(real, name, NULL);
        if ((i < real_count || files_inspect(path).kind == FILE_ABSENT) && !is_left_out(self, real, names, name) &&
            !reset_entry(self, path, pending, error))
            return FALSE;
    }
    return TRUE;
}

gboolean replica_reset(Replica *self, GError **error) {
    g_autoptr(GPtrArray) pending = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(pending, g_strdup(self->root));
    while (pending->len > 0) {
        g_autofree char *folder = g_ptr_array_steal_index(pending, pending->len - 1);
        if (!reset_folder(self, folder, pending, error))
            return FALSE;
    }
    self->is_filled = TRUE;
    return TRUE;
}

static gboolean link_neighbours(const Replica *self, GError **error) {
    for (g_autofree char *parent = g_strdup(self->root); !g_str_equal(parent, "/");) {
        g_autofree char *child = parent;
        parent = g_path_get_dirname(child);
        g_autoptr(GPtrArray) names = files_list(parent, NULL);
        for (guint i = 0; names && i < names->len; i++) {
            g_autofree char *real = g_build_filename(parent, names->pdata[i], NULL);
            g_autofree char *link = replica_path(self, real);
            if (!g_str_equal(real, child) && !files_make_link(link, real, error))
                return FALSE;
        }
    }
    return TRUE;
}

Replica *replica_new(const char *folder, const char *root, const GPtrArray *projects, GError **error) {
    if (!files_make_folder(folder, error))
        return NULL;
    g_autoptr(Replica) self = g_new(Replica, 1);
    *self = (Replica){files_resolve(folder), g_strdup(root), projects, FALSE};
    g_autofree char *copy = replica_path(self, root);
    if (g_mkdir_with_parents(copy, FILE_OWNER_DOES_ALL) != 0) {
        fail(error, EXIT_FAULT, "Cannot make the folder %s.", copy);
        return NULL;
    }
    return link_neighbours(self, error) && replica_reset(self, error) ? g_steal_pointer(&self) : NULL;
}

void replica_free(Replica *self) {
    files_remove(self->folder, NULL);
    g_free(self->folder);
    g_free(self->root);
    g_free(self);
}

gboolean replica_edit(Replica *self, const char *path, const char *text, GError **error) {
    g_autofree char *named = replica_path(self, path);
    g_autofree char *copy = files_resolve(named);
    if (!path_is_within(copy, self->folder))
        return fail(error, EXIT_FAULT,
                    "Cannot verify a mutant of %s, which lies outside %s. Leave it out with --mutate.", path,
                    self->root);
    return files_remove(copy, error) && g_file_set_contents_full(copy, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, error);
}
