// The record is a folder: the file before and after the edit, and then a note that names it. Each file is replaced
// whole, and the user's comes last, so a killed process loses nothing.
#include "apply/applied.h"

#include <string.h>

#include "apply/source_edit.h"
#include "base/error.h"
#include "base/paths.h"
#include "platform/files.h"

enum { RECORD_VERSION = 1, NEW_FILE_MODE = 0666 };

static char *record_path(const char *folder, const char *name) {
    return g_build_filename(folder, "applied", name, NULL);
}

static GBytes *read_bytes(const char *path, GError **error) {
    char *data = NULL;
    gsize size = 0;
    return g_file_get_contents(path, &data, &size, error) ? g_bytes_new_take(data, size) : NULL;
}

static GBytes *read_record(const char *folder, const char *name) {
    g_autofree char *path = record_path(folder, name);
    return read_bytes(path, NULL);
}

// Keeps the mode of the file, and any link to it.
static gboolean write_bytes(const char *path, GBytes *bytes, GError **error) {
    g_autofree char *target = files_resolve(path);
    FileInfo old = files_inspect(target);
    return g_file_set_contents_full(target, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes),
                                    G_FILE_SET_CONTENTS_CONSISTENT, NEW_FILE_MODE, error) &&
           (old.kind == FILE_ABSENT || files_set_mode(target, old.mode, error));
}

static gboolean write_record(const char *folder, const char *name, GBytes *bytes, GError **error) {
    g_autofree char *path = record_path(folder, name);
    return write_bytes(path, bytes, error);
}

static gboolean remove_record(const char *folder, GError **error) {
    g_autofree char *path = record_path(folder, NULL);
    return files_remove(path, error);
}

// The path is relative, so that a copy of the repository does not reach into the original.
static gboolean write_note(const Applied *self, const char *folder, GError **error) {
    g_autofree char *absolute = files_resolve(folder);
    g_autofree char *path = path_relative(self->path, absolute);
    g_autofree char *text = g_strdup_printf("%d\n%s\n%s", RECORD_VERSION, self->id, path);
    g_autoptr(GBytes) note = g_bytes_new(text, strlen(text));
    return write_record(folder, "note", note, error);
}

static gboolean read_note(Applied *self, const char *folder) {
    g_autoptr(GBytes) note = read_record(folder, "note");
    g_auto(GStrv) lines = g_strsplit(note && g_bytes_get_size(note) ? g_bytes_get_data(note, NULL) : "", "\n", 3);
    if (g_strv_length(lines) != 3 || g_ascii_strtoll(lines[0], NULL, 10) != RECORD_VERSION)
        return FALSE;
    g_autofree char *absolute = files_resolve(folder);
    *self = (Applied){g_strdup(lines[1]), g_canonicalize_filename(lines[2], absolute)};
    return TRUE;
}

// The file without the mutant, or NULL if that is not to be found in it.
static GBytes *reverted(const Applied *self, const char *folder) {
    g_autoptr(GBytes) now = read_bytes(self->path, NULL);
    g_autoptr(GBytes) original = read_record(folder, "original");
    g_autoptr(GBytes) edited = read_record(folder, "edited");
    return now && original && edited && !g_bytes_equal(now, original) ? source_edit_revert(now, original, edited)
                                                                      : NULL;
}

gboolean applied_find(Applied *self, const char *folder) {
    g_autoptr(GBytes) bytes = read_note(self, folder) ? reverted(self, folder) : NULL;
    return bytes != NULL;
}

gboolean applied_begin(Applied *self, const char *folder, const Results *results, const ResultMutant *mutant,
                       GError **error) {
    G_GNUC_UNUSED g_autoptr(FolderLock) turn = folder_lock_await(folder);
    g_auto(Applied) earlier = {0};
    if (applied_find(&earlier, folder))
        return fail(error, EXIT_USAGE, "Mutant %s is still in %s. Run 'allele apply --undo' first.", earlier.id,
                    earlier.path);
    const ResultFile *file = &results->files[mutant->file];
    *self = (Applied){g_strdup(mutant->id), g_canonicalize_filename(file->path, results->project_root)};
    g_autoptr(GBytes) original = read_bytes(self->path, NULL);
    g_autoptr(GBytes) edited = original ? source_edit_apply(original, file->source, mutant) : NULL;
    if (!edited)
        return fail(error, EXIT_NOT_STORED, "%s %s, and is left alone. Try 'allele run --mutant %s' first.", self->path,
                    original ? "has changed since the run" : "cannot be read", self->id);
    g_autofree char *record = record_path(folder, NULL);
    return remove_record(folder, error) && files_make_folder(record, error) &&
           write_record(folder, "original", original, error) && write_record(folder, "edited", edited, error) &&
           write_note(self, folder, error) && write_bytes(self->path, edited, error);
}

gboolean applied_undo(Applied *self, const char *folder, const char *id, GError **error) {
    G_GNUC_UNUSED g_autoptr(FolderLock) turn = folder_lock_await(folder);
    if (!read_note(self, folder))
        return fail(error, EXIT_NOT_STORED, "No mutant was applied from this folder, so there is nothing to undo.");
    if (id && g_ascii_strncasecmp(self->id, id, strlen(id)) != 0)
        return fail(error, EXIT_USAGE, "The mutant that is applied is %s, not %s.", self->id, id);
    g_autoptr(GBytes) bytes = reverted(self, folder);
    g_autofree char *original = record_path(folder, "original");
    if (bytes)
        return write_bytes(self->path, bytes, error) && remove_record(folder, error);
    if (files_have_same_content(self->path, original))
        return remove_record(folder, error);
    return fail(error, EXIT_NOT_STORED,
                "The lines of mutant %s in %s have changed, so the file is left alone. %s is how it was before.",
                self->id, self->path, original);
}

void applied_clear(Applied *self) {
    g_clear_pointer(&self->id, g_free);
    g_clear_pointer(&self->path, g_free);
}
