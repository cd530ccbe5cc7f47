#include "reuse/file_digests.h"

#include <string.h>

#include "base/paths.h"
#include "platform/files.h"

enum { MOST_FILES_READ = 20 * 1000, MOST_BYTES_READ = 1024 * 1024 * 1024, LARGEST_FILE_READ = 128 * 1024 * 1024 };

typedef struct {
    Digest digest;
    gint64 modified_ns;
} Known;

struct FileDigests {
    char *place;
    GHashTable *by_path;
    gint64 bytes_read;
};

FileDigests *file_digests_new(const char *place) {
    FileDigests *self = g_new(FileDigests, 1);
    *self = (FileDigests){g_strdup(place), g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free), 0};
    return self;
}

void file_digests_free(FileDigests *self) {
    g_hash_table_unref(self->by_path);
    g_free(self->place);
    g_free(self);
}

const char *file_digests_place(const FileDigests *self) {
    return self->place;
}

static Digest read_digest(FileDigests *self, const char *path) {
    FileInfo info = files_inspect(path);
    g_autofree char *real = info.kind == FILE_LINK ? files_resolve(path) : NULL;
    info = real ? files_inspect(real) : info;
    if (info.kind != FILE_REGULAR)
        return 0;
    if (info.size > LARGEST_FILE_READ || self->bytes_read > MOST_BYTES_READ ||
        g_hash_table_size(self->by_path) > MOST_FILES_READ)
        return digest_number(digest_number(0, (guint64)info.size), (guint64)info.modified_ns);
    self->bytes_read += info.size;
    g_autofree char *content = NULL;
    gsize size = 0;
    return g_file_get_contents(path, &content, &size, NULL)
               ? digest_without(0, content, size, self->place, strlen(self->place))
               : 0;
}

Digest file_digests_get(FileDigests *self, const char *path) {
    Known *known = g_hash_table_lookup(self->by_path, path);
    if (!known) {
        known = g_new(Known, 1);
        known->modified_ns = files_inspect(path).modified_ns;
        known->digest = read_digest(self, path);
        g_hash_table_insert(self->by_path, g_strdup(path), known);
    }
    return known->digest;
}

const char *file_digests_find_rewritten(const FileDigests *self, gint64 began_ns) {
    GHashTableIter files;
    g_hash_table_iter_init(&files, self->by_path);
    for (gpointer path, known; g_hash_table_iter_next(&files, &path, &known);)
        if (((Known *)known)->modified_ns < began_ns &&
            ((Known *)known)->modified_ns != files_inspect(path).modified_ns)
            return path;
    return NULL;
}

void file_digests_list(const char *path, gboolean (*is_wanted)(const char *name), GPtrArray *paths) {
    g_autoptr(GPtrArray) open = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(open, g_strdup(path));
    for (guint i = 0; i < open->len; i++) {
        FileKind kind = files_inspect(open->pdata[i]).kind;
        gboolean is_folder = kind == FILE_FOLDER || (i == 0 && g_file_test(path, G_FILE_TEST_IS_DIR));
        g_autoptr(GPtrArray) names = is_folder ? files_list(open->pdata[i], NULL) : NULL;
        if (names)
            paths_sort(names);
        else if (kind != FILE_ABSENT)
            g_ptr_array_add(paths, g_strdup(open->pdata[i]));
        for (guint j = 0; names && j < names->len; j++)
            if (!is_wanted || is_wanted(names->pdata[j]))
                g_ptr_array_add(open, g_build_filename(open->pdata[i], names->pdata[j], NULL));
    }
}
