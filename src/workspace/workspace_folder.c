// Captures and restores the entries of one folder.
//
// Frozen processes have files of the workspace mapped. So a file whose content is right is never written, and one whose
// content is wrong is deleted and made anew.
#include "workspace/workspace_folder.h"

// A test may have taken away the owner's right to read.
static gboolean is_unreadable(const FileInfo *info) {
    return info->kind == FILE_REGULAR && info->is_ours && !(info->mode & FILE_OWNER_READS);
}

static gboolean unlock(const char *path, const FileInfo *info, GError **error) {
    return !is_unreadable(info) || files_set_mode(path, info->mode | FILE_OWNER_READS, error);
}

static gboolean relock(const char *path, const FileInfo *info, GError **error) {
    return !is_unreadable(info) || files_set_mode(path, info->mode, error);
}

static gboolean has_content_of(Stash *stash, const Entry *entry, const char *path, const FileInfo *info) {
    if (!entry || entry->kind != info->kind)
        return FALSE;
    if (info->kind == FILE_LINK) {
        g_autofree char *target = g_file_read_link(path, NULL);
        return g_strcmp0(target, entry->source) == 0;
    }
    return info->kind != FILE_REGULAR || stash_matches(stash, entry, path, info);
}

static Entry *capture_entry(Stash *stash, const char *path, const FileInfo *info, const Entry *known, GError **error) {
    if (has_content_of(stash, known, path, info) && entry_describes(known, info))
        return entry_ref(known);
    if (info->kind == FILE_REGULAR)
        return stash_keep(stash, path, info, error);
    if (info->kind != FILE_LINK)
        return entry_new(info, NULL);
    g_autofree char *target = g_file_read_link(path, error);
    return target ? entry_new(info, target) : NULL;
}

Listing *folder_capture(Stash *stash, const char *folder, const GPtrArray *names, Listing *known, GError **error) {
    g_autoptr(GHashTable) listing = listing_new();
    gboolean is_same = known != NULL;
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        const FileInfo info = files_inspect(path);
        if (info.kind == FILE_ABSENT || info.kind == FILE_DEVICE)
            continue;
        const Entry *before = known ? g_hash_table_lookup(known, names->pdata[i]) : NULL;
        g_autoptr(Entry) entry = unlock(path, &info, error) ? capture_entry(stash, path, &info, before, error) : NULL;
        if (!entry || !relock(path, &info, error))
            return NULL;
        is_same = is_same && entry == before;
        g_hash_table_insert(listing, g_strdup(names->pdata[i]), g_steal_pointer(&entry));
    }
    return g_hash_table_ref(is_same && g_hash_table_size(listing) == g_hash_table_size(known) ? known : listing);
}

static gboolean set_attributes(const Entry *entry, const char *path, GError **error) {
    return files_set_mode(path, entry->mode, error) &&
           (entry->kind != FILE_REGULAR || files_set_modified(path, entry->modified_ns, error));
}

static gboolean make(const Entry *entry, const char *path, GError **error) {
    if (entry->kind == FILE_LINK)
        return files_make_link(path, entry->source, error);
    gboolean made = entry->kind == FILE_REGULAR  ? stash_fetch(entry, path, error)
                    : entry->kind == FILE_FOLDER ? files_make_folder(path, error)
                                                 : files_make_empty(path, entry->kind, error);
    return made && set_attributes(entry, path, error);
}

static gboolean restore_entry(Stash *stash, const char *path, const Entry *wanted, GError **error) {
    const FileInfo info = files_inspect(path);
    if (info.kind == FILE_ABSENT)
        return make(wanted, path, error);
    // The attributes of a file with a second name are also those of that name, which may lie outside the workspace.
    gboolean may_change = info.is_ours && !info.has_other_names;
    gboolean is_right = entry_describes(wanted, &info);
    if (is_right || may_change) {
        if (!unlock(path, &info, error))
            return FALSE;
        gboolean has_content = has_content_of(stash, wanted, path, &info);
        if (!relock(path, &info, error))
            return FALSE;
        if (has_content)
            return is_right || set_attributes(wanted, path, error);
    }
    return files_remove(path, error) && make(wanted, path, error);
}

gboolean folder_restore(Stash *stash, const char *folder, const GPtrArray *names, Listing *wanted, GError **error) {
    for (guint i = 0; i < names->len; i++) {
        if (g_hash_table_contains(wanted, names->pdata[i]))
            continue;
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (!files_remove(path, error))
            return FALSE;
    }
    GHashTableIter entries;
    g_hash_table_iter_init(&entries, wanted);
    for (void *name, *entry; g_hash_table_iter_next(&entries, &name, &entry);) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (!restore_entry(stash, path, entry, error))
            return FALSE;
    }
    return TRUE;
}
