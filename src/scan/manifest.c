#include "scan/manifest.h"

#include <string.h>

#include "base/paths.h"

static void entry_free(TestEntry *self) {
    g_ptr_array_unref(self->referenced);
    g_ptr_array_unref(self->checked);
    g_free(self);
}

Manifest *manifest_new(void) {
    Manifest *self = g_new0(Manifest, 1);
    self->entries = g_ptr_array_new_with_free_func((GDestroyNotify)entry_free);
    self->by_id = g_hash_table_new(g_str_hash, g_str_equal);
    self->ids = g_string_chunk_new(1 << 16);
    return self;
}

void manifest_free(Manifest *self) {
    g_hash_table_unref(self->by_id);
    g_ptr_array_unref(self->entries);
    g_string_chunk_free(self->ids);
    g_free(self);
}

TestEntry *manifest_add_test(Manifest *self, const char *id, Cases cases) {
    TestEntry *entry = g_hash_table_lookup(self->by_id, id);
    if (!entry) {
        entry = g_new(TestEntry, 1);
        *entry = (TestEntry){g_string_chunk_insert_const(self->ids, id), cases, g_ptr_array_new(), g_ptr_array_new()};
        g_ptr_array_add(self->entries, entry);
        g_hash_table_insert(self->by_id, (gpointer)entry->id, entry);
    }
    return entry;
}

void manifest_add_id(Manifest *self, GPtrArray *ids, const char *id) {
    g_ptr_array_add(ids, g_string_chunk_insert_const(self->ids, id));
}

static void merge_entry(Manifest *self, const TestEntry *other) {
    TestEntry *entry = manifest_add_test(self, other->id, other->cases);
    for (guint i = 0; i < other->referenced->len; i++)
        manifest_add_id(self, entry->referenced, other->referenced->pdata[i]);
    for (guint i = 0; i < other->checked->len; i++)
        manifest_add_id(self, entry->checked, other->checked->pdata[i]);
}

void manifest_merge(Manifest *self, const Manifest *other) {
    self->has_no_tests |= other->has_no_tests;
    for (guint i = 0; i < other->entries->len; i++)
        merge_entry(self, other->entries->pdata[i]);
}

void manifest_merge_recorded(Manifest *self, const Manifest *recorded) {
    for (guint i = 0; i < recorded->entries->len; i++) {
        const TestEntry *entry = recorded->entries->pdata[i];
        if (!g_str_has_prefix(entry->id, "M:") || g_hash_table_contains(self->by_id, entry->id))
            merge_entry(self, entry);
    }
}

static void tidy_ids(GPtrArray *ids) {
    paths_sort(ids);
    guint kept = 0;
    for (guint i = 0; i < ids->len; i++)
        if (kept == 0 || ids->pdata[i] != ids->pdata[kept - 1])
            ids->pdata[kept++] = ids->pdata[i];
    g_ptr_array_set_size(ids, (gint)kept);
}

static gint compare_entries(gconstpointer a, gconstpointer b) {
    return strcmp((*(const TestEntry *const *)a)->id, (*(const TestEntry *const *)b)->id);
}

void manifest_tidy(Manifest *self) {
    g_ptr_array_sort(self->entries, compare_entries);
    for (guint i = 0; i < self->entries->len; i++) {
        tidy_ids(((TestEntry *)self->entries->pdata[i])->referenced);
        tidy_ids(((TestEntry *)self->entries->pdata[i])->checked);
    }
}

static void append_ids(GString *text, const char *marker, const GPtrArray *ids) {
    for (guint i = 0; i < ids->len; i++)
        g_string_append_c(g_string_append(g_string_append(text, marker), ids->pdata[i]), '\n');
}

char *manifest_text(Manifest *self, const char *framework) {
    manifest_tidy(self);
    GString *text = g_string_new(NULL);
    g_string_printf(text, MANIFEST_HEADER "\n# targetframework: %s\n%s", framework,
                    self->has_no_tests ? MANIFEST_NO_TESTS "\n" : "");
    for (guint i = 0; i < self->entries->len; i++) {
        const TestEntry *entry = self->entries->pdata[i];
        g_string_append_printf(text, "T %s %u%s\n", entry->id, (guint)entry->cases.count,
                               entry->cases.is_lower_bound ? "+" : "");
        append_ids(text, "R ", entry->referenced);
        append_ids(text, "B ", entry->checked);
    }
    return g_string_free(text, FALSE);
}

gboolean manifest_save(Manifest *self, const char *framework, const char *path, GError **error) {
    g_autofree char *text = manifest_text(self, framework);
    g_autofree char *old = NULL;
    gsize length = 0;
    if (g_file_get_contents(path, &old, &length, NULL) && length == strlen(text) && g_str_equal(old, text))
        return TRUE;
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0777);
    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666, error);
}

static GHashTable *referenced_ids(const Manifest *self) {
    GHashTable *ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < self->entries->len; i++) {
        const GPtrArray *referenced = ((const TestEntry *)self->entries->pdata[i])->referenced;
        for (guint j = 0; j < referenced->len; j++)
            g_hash_table_add(ids, referenced->pdata[j]);
    }
    return ids;
}

static guint count_missing(GHashTable *ids, GHashTable *from) {
    guint count = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, ids);
    for (gpointer id; g_hash_table_iter_next(&each, &id, NULL);)
        count += !g_hash_table_contains(from, id);
    return count;
}

char *manifest_difference(const Manifest *old, const Manifest *fresh) {
    g_autoptr(GHashTable) old_ids = referenced_ids(old);
    g_autoptr(GHashTable) fresh_ids = referenced_ids(fresh);
    guint counts[] = {count_missing(fresh->by_id, old->by_id), count_missing(old->by_id, fresh->by_id),
                      count_missing(fresh_ids, old_ids), count_missing(old_ids, fresh_ids)};
    if (counts[0] + counts[1] + counts[2] + counts[3] == 0)
        return NULL;
    return g_strdup_printf("tests: %u added, %u removed; referenced members: %u added, %u removed", counts[0],
                           counts[1], counts[2], counts[3]);
}
