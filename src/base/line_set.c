#include "base/line_set.h"

LineSet *line_set_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(LineRange));
}

void line_set_add(LineSet *self, LineRange range) {
    g_array_append_val(self, range);
}

gboolean line_set_meets(const LineSet *self, LineRange range, gboolean counts_gaps) {
    for (guint i = 0; self && i < self->len; i++) {
        LineRange own = g_array_index(self, LineRange, i);
        if (own.first <= range.last && range.first <= own.last && (counts_gaps || own.first <= own.last))
            return TRUE;
    }
    return FALSE;
}

GHashTable *line_sets_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
}

void line_sets_add(GHashTable *self, const char *path, LineRange range) {
    if (!g_hash_table_contains(self, path))
        g_hash_table_insert(self, g_strdup(path), line_set_new());
    line_set_add(g_hash_table_lookup(self, path), range);
}

LineStarts *line_starts_new(const char *text, gsize length) {
    LineStarts *self = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint at = 0; at <= length; at++)
        if (at == 0 || text[at - 1] == '\n')
            g_array_append_val(self, at);
    return self;
}

static guint line_at(const LineStarts *self, guint offset) {
    guint low = 0;
    for (guint high = self->len; high - low > 1;) {
        guint middle = (low + high) / 2;
        *(g_array_index(self, guint, middle) <= offset ? &low : &high) = middle;
    }
    return low + 1;
}

LineRange line_starts_span(const LineStarts *self, guint start, guint end) {
    return (LineRange){line_at(self, start), line_at(self, end > start ? end - 1 : start)};
}
