#include "host/write_log.h"

#include <glib/gstdio.h>
#include <string.h>

#include "platform/files.h"

Writes *writes_new(void) {
    return g_ptr_array_new_with_free_func(g_free);
}

gboolean writes_take(Writes *writes, const char *station_folder) {
    g_autofree char *log = g_build_filename(station_folder, MONITOR_LOG, NULL);
    g_autofree char *records = NULL;
    gsize length = 0;
    if (!g_file_get_contents(log, &records, &length, NULL))
        return FALSE;
    g_unlink(log);
    for (const char *record = records; record < records + length; record += strlen(record) + 1)
        if (*record)
            g_ptr_array_add(writes, g_strdup(record));
    return length > 0;
}

const char *writes_refusal(const Writes *writes) {
    for (guint i = 0; i < writes->len; i++)
        if (*(const char *)writes->pdata[i] == WRITE_REFUSED)
            return (const char *)writes->pdata[i] + 1;
    return NULL;
}

// The paths whose first record is not their creation.
static GHashTable *older_paths(const Writes *writes) {
    GHashTable *paths = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = writes->len; i-- > 0;) {
        char *record = writes->pdata[i];
        if (*record == WRITE_CREATED)
            g_hash_table_remove(paths, record + 1);
        else if (*record != WRITE_REFUSED)
            g_hash_table_add(paths, record + 1);
    }
    return paths;
}

void writes_undo(const Writes *writes, const Writes *of_suite) {
    if (!of_suite || writes->len == 0)
        return;
    g_autoptr(GHashTable) touched = older_paths(writes);
    g_autoptr(GHashTable) found_in_place = older_paths(of_suite);
    for (guint i = writes->len; g_hash_table_size(touched) == 0 && i-- > 0;) {
        const char *record = writes->pdata[i];
        if (*record == WRITE_CREATED && !g_hash_table_contains(found_in_place, record + 1))
            (void)g_remove(record + 1);
    }
}

GPtrArray *writes_permit(const Writes *writes, gint64 began_ns, const char *station_folder, GError **error) {
    g_autoptr(GPtrArray) writable = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) permits = g_string_new(NULL);
    g_ptr_array_add(writable, g_strdup(station_folder));
    g_ptr_array_add(writable, g_strdup("/dev"));
    g_ptr_array_add(writable, g_strdup("/proc"));
    for (guint i = 0; i < writes->len; i++) {
        char *record = writes->pdata[i];
        if (*record == WRITE_REFUSED || !g_hash_table_add(seen, record))
            continue;
        g_string_append_len(permits, record, (gssize)strlen(record) + 1);
        g_ptr_array_add(writable, *record == WRITE_CHANGED ? g_strdup(record + 1) : g_path_get_dirname(record + 1));
    }
    g_autofree char *path = g_build_filename(station_folder, MONITOR_PERMITS, NULL);
    gboolean is_written =
        g_file_set_contents_full(path, permits->str, (gssize)permits->len, G_FILE_SET_CONTENTS_NONE, 0600, error) &&
        files_set_modified(path, began_ns, error);
    return is_written ? g_steal_pointer(&writable) : NULL;
}
