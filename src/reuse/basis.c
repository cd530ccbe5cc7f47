#include "reuse/basis.h"

#include <string.h>

// Stored as the key and the digest, low byte first, and then the kind.
enum { PACKED_BYTES = 2 * sizeof(Digest) + 1 };

struct Basis {
    GArray *facts;
    GHashTable *indexes; // by key; from 1
    GStringChunk *names;
};

Basis *basis_new(void) {
    Basis *self = g_new(Basis, 1);
    *self = (Basis){g_array_new(FALSE, FALSE, sizeof(Fact)),
                    g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL), g_string_chunk_new(1 << 16)};
    return self;
}

void basis_free(Basis *self) {
    g_array_unref(self->facts);
    g_hash_table_unref(self->indexes);
    g_string_chunk_free(self->names);
    g_free(self);
}

static gint index_of(const Basis *self, Digest key) {
    return GPOINTER_TO_INT(g_hash_table_lookup(self->indexes, &key)) - 1;
}

guint basis_add(Basis *self, FactKind kind, const char *name, Digest key, Digest digest) {
    Fact fact = {key ? key : digest_text(0, name), digest, kind, g_string_chunk_insert(self->names, name)};
    while (index_of(self, fact.key) != NO_FACT)
        fact.key = digest_number(fact.key, 0);
    g_array_append_val(self->facts, fact);
    g_hash_table_insert(self->indexes, g_memdup2(&fact.key, sizeof fact.key), GUINT_TO_POINTER(self->facts->len));
    return self->facts->len - 1;
}

guint basis_length(const Basis *self) {
    return self->facts->len;
}

Fact *basis_at(const Basis *self, guint index) {
    return &g_array_index(self->facts, Fact, index);
}

Digest basis_digest(const Basis *self) {
    Digest digest = 0;
    for (guint i = 0; i < self->facts->len; i++)
        if (basis_at(self, i)->kind != FACT_SOURCES)
            digest = digest_number(digest_number(digest, basis_at(self, i)->key), basis_at(self, i)->digest);
    return digest;
}

GBytes *basis_pack(const Basis *self) {
    GByteArray *bytes = g_byte_array_sized_new(self->facts->len * PACKED_BYTES);
    for (guint i = 0; i < self->facts->len; i++) {
        const Fact *fact = basis_at(self, i);
        const Digest digests[] = {GUINT64_TO_LE(fact->key), GUINT64_TO_LE(fact->digest)};
        g_byte_array_append(bytes, (const guint8 *)digests, sizeof digests);
        g_byte_array_append(bytes, &(guint8){(guint8)fact->kind}, 1);
    }
    return g_byte_array_free_to_bytes(bytes);
}

static Fact unpack(const guint8 *bytes) {
    Digest digests[2];
    memcpy(digests, bytes, sizeof digests);
    return (Fact){GUINT64_FROM_LE(digests[0]), GUINT64_FROM_LE(digests[1]), bytes[sizeof digests], NULL};
}

// The earlier kind decides: it says what that run could tell.
Difference *basis_compare(const Basis *self, GBytes *earlier) {
    gsize size = 0;
    const guint8 *bytes = g_bytes_get_data(earlier, &size);
    guint count = (guint)(size / PACKED_BYTES);
    Difference *difference = g_new(Difference, 1);
    *difference =
        (Difference){.earlier_count = count, g_new(gboolean, count), g_new(gint, count), g_new(gint, self->facts->len)};
    for (guint i = 0; i < self->facts->len; i++)
        difference->earlier[i] = NO_FACT;
    gboolean has_lost = FALSE;
    for (guint i = 0; i < count; i++) {
        Fact old = unpack(bytes + (gsize)i * PACKED_BYTES);
        gint present = difference->present[i] = index_of(self, old.key);
        const Fact *fact = present == NO_FACT ? NULL : basis_at(self, (guint)present);
        gboolean has_changed = difference->has_changed[i] = !fact || fact->digest != old.digest;
        difference->has_any_change |= has_changed;
        difference->has_new_test |= fact && has_changed && old.kind == FACT_TEST;
        has_lost |= !fact && old.kind == FACT_FIXED;
        if (fact)
            difference->earlier[present] = (gint)i;
        if (fact && has_changed && (old.kind == FACT_FIXED || old.kind == FACT_LOOSE) && !difference->obstacle)
            difference->obstacle = fact->name;
    }
    for (guint i = 0; i < self->facts->len; i++) {
        if (difference->earlier[i] != NO_FACT)
            continue;
        difference->has_any_change = TRUE;
        difference->has_new_test |= basis_at(self, i)->kind == FACT_TEST;
        if (basis_at(self, i)->kind == FACT_FIXED && !difference->obstacle)
            difference->obstacle = basis_at(self, i)->name;
    }
    if (has_lost && !difference->obstacle)
        difference->obstacle = "the set of files and types";
    return difference;
}

void difference_free(Difference *self) {
    g_free(self->has_changed);
    g_free(self->present);
    g_free(self->earlier);
    g_free(self);
}
