// The stash is a folder of numbered files, and a record of which file in the workspace had which content when.
#include "workspace/workspace_stash.h"

#include "base/error.h"

// Large files are mostly libraries, which tests leave alone. A second copy would double the size of each workspace.
enum { BORROW_FROM_BYTES = 256 * 1024 };

// File times advance in ticks, so two changes within one tick look like one. The slow tick is that of file systems
// that keep no fractions of a second.
enum { NS_PER_SECOND = 1000000000, TICK_NS = 20000000, SLOW_TICK_NS = 2 * NS_PER_SECOND + TICK_NS };

typedef struct {
    Entry *entry;
    guint64 inode;
    gint64 changed_ns;
} Voucher;

struct Stash {
    char *folder;
    guint count;
    GHashTable *vouchers; // path -> Voucher
};

static void voucher_free(void *voucher) {
    entry_unref(((Voucher *)voucher)->entry);
    g_free(voucher);
}

Stash *stash_new(const char *folder) {
    Stash *self = g_new0(Stash, 1);
    self->folder = g_strdup(folder);
    self->vouchers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, voucher_free);
    return self;
}

void stash_free(Stash *self) {
    g_hash_table_unref(self->vouchers);
    g_free(self->folder);
    g_free(self);
}

Entry *stash_keep(Stash *self, const char *path, const FileInfo *info, GError **error) {
    g_autofree char *copy = g_strdup_printf("%s/%u", self->folder, self->count++);
    return files_make_copy(copy, path, error) ? entry_new(info, copy) : NULL;
}

Entry *stash_keep_or_borrow(Stash *self, const char *path, const FileInfo *info, GError **error) {
    if (info->size < BORROW_FROM_BYTES)
        return stash_keep(self, path, info, error);
    Entry *entry = entry_new(info, path);
    entry->is_borrowed = TRUE;
    entry->source_modified_ns = info->modified_ns;
    return entry;
}

gboolean stash_fetch(const Entry *entry, const char *path, GError **error) {
    if (entry->is_borrowed) {
        FileInfo source = files_inspect(entry->source);
        if (source.size != entry->size || source.modified_ns != entry->source_modified_ns)
            return fail(error, EXIT_FAULT, "%s has changed during the run. Run again, and do not build meanwhile.",
                        entry->source);
    }
    return files_make_copy(path, entry->source, error);
}

static void vouch(Stash *self, const Entry *entry, const char *path) {
    FileInfo info = files_inspect(path);
    gint64 tick_ns = info.changed_ns % NS_PER_SECOND ? TICK_NS : SLOW_TICK_NS;
    if (g_get_real_time() * 1000 < info.changed_ns + tick_ns) {
        g_hash_table_remove(self->vouchers, path);
        return;
    }
    Voucher *voucher = g_new(Voucher, 1);
    *voucher = (Voucher){entry_ref(entry), info.inode, info.changed_ns};
    g_hash_table_insert(self->vouchers, g_strdup(path), voucher);
}

void stash_vouch_for(Stash *self, const WorkspaceState *state) {
    g_usleep(TICK_NS / 1000); // the newest files cannot be vouched for until their tick is over
    GHashTableIter folders, entries;
    g_hash_table_iter_init(&folders, state->listings);
    for (void *folder, *listing; g_hash_table_iter_next(&folders, &folder, &listing);) {
        g_hash_table_iter_init(&entries, listing);
        for (void *name, *entry; g_hash_table_iter_next(&entries, &name, &entry);) {
            if (((const Entry *)entry)->kind == FILE_REGULAR) {
                g_autofree char *path = g_build_filename(folder, name, NULL);
                vouch(self, entry, path);
            }
        }
    }
}

gboolean stash_matches(Stash *self, const Entry *entry, const char *path, const FileInfo *info) {
    if (info->size != entry->size)
        return FALSE;
    const Voucher *voucher = g_hash_table_lookup(self->vouchers, path);
    if (voucher && voucher->inode == info->inode && voucher->changed_ns == info->changed_ns &&
        g_str_equal(voucher->entry->source, entry->source))
        return TRUE;
    if (!files_have_same_content(path, entry->source))
        return FALSE;
    vouch(self, entry, path);
    return TRUE;
}
