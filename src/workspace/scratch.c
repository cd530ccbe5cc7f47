// Makes and sweeps scratch folders.
//
// A folder is swept only if it has the marker and nobody holds its lock. The marker is made once the lock is held, so a
// run that is just starting is safe, and so is a folder of the user's that merely has a name like ours.
#include "workspace/scratch.h"

#include "base/error.h"
#include "platform/files.h"

#include <errno.h>

#define PREFIX "allele-"
#define TEMPLATE PREFIX "XXXXXX"
#define MARKER ".allele-scratch"

struct Scratch {
    char *path;
    FolderLock *lock;
};

// The marker goes last, so that a later run finishes a removal that failed or was killed.
static void remove_scratch(const char *folder) {
    g_autoptr(GPtrArray) names = files_list(folder, NULL);
    gboolean emptied = TRUE;
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (!g_str_equal(names->pdata[i], MARKER) && !files_remove(path, NULL))
            emptied = FALSE;
    }
    if (emptied)
        files_remove(folder, NULL);
}

static void sweep_if_dead(const char *folder) {
    g_autofree char *marker = g_build_filename(folder, MARKER, NULL);
    FileInfo info = files_inspect(folder);
    if (info.kind != FILE_FOLDER || !info.is_ours || files_inspect(marker).kind != FILE_REGULAR)
        return;
    g_autoptr(FolderLock) lock = folder_lock_new(folder);
    if (lock)
        remove_scratch(folder);
}

static void sweep(const char *temp) {
    g_autoptr(GPtrArray) names = files_list(temp, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        const char *name = names->pdata[i];
        if (g_str_has_prefix(name, PREFIX) && strlen(name) == strlen(TEMPLATE)) {
            g_autofree char *folder = g_build_filename(temp, name, NULL);
            sweep_if_dead(folder);
        }
    }
}

Scratch *scratch_new(GError **error) {
    g_autofree char *temp = files_resolve(files_temp_folder());
    sweep(temp);
    g_autofree char *path = g_build_filename(temp, TEMPLATE, NULL);
    if (!g_mkdtemp(path)) {
        fail(error, EXIT_FAULT, "Cannot make a folder in %s: %s. Set TMPDIR to a folder that you can write to.", temp,
             g_strerror(errno));
        return NULL;
    }
    g_autofree char *marker = g_build_filename(path, MARKER, NULL);
    g_autoptr(Scratch) self = g_new(Scratch, 1);
    self->lock = folder_lock_new(path);
    self->path = g_steal_pointer(&path);
    // Without a lock nobody could tell that this run is alive, so then the folder is never offered for sweeping.
    if (self->lock && !files_make_empty(marker, FILE_REGULAR, error))
        return NULL;
    return g_steal_pointer(&self);
}

void scratch_free(Scratch *self) {
    if (!self)
        return;
    if (files_inspect(self->path).kind == FILE_FOLDER)
        remove_scratch(self->path);
    folder_lock_free(self->lock);
    g_free(self->path);
    g_free(self);
}

const char *scratch_path(const Scratch *self) {
    return self->path;
}
