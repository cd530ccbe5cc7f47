#include "reuse/namesakes.h"

#include <string.h>

#include "base/words.h"

typedef struct {
    Digest name, declarations;
} Entry;

struct Namesakes {
    GHashTable *entries; // a set, keyed by their first field
};

Namesakes *namesakes_new(void) {
    return g_memdup2(&(Namesakes){g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL)}, sizeof(Namesakes));
}

void namesakes_free(Namesakes *self) {
    g_hash_table_unref(self->entries);
    g_free(self);
}

// A sum does not depend on their order.
void namesakes_add(Namesakes *self, const char *name, Digest declaration) {
    Entry first = {digest_bytes(0, name, strcspn(name, "`")), 0};
    if (!g_hash_table_contains(self->entries, &first))
        g_hash_table_add(self->entries, g_memdup2(&first, sizeof first));
    ((Entry *)g_hash_table_lookup(self->entries, &first))->declarations += declaration;
}

Digest namesakes_digest(const Namesakes *self, Digest digest, const char *code, gsize length) {
    for (gsize start = 0, end = 0; start < length; start = ++end) {
        while (end < length && words_is_letter(code[end]))
            end++;
        const Entry *entry =
            end > start ? g_hash_table_lookup(self->entries, &(Digest){digest_bytes(0, code + start, end - start)})
                        : NULL;
        digest = entry ? digest_number(digest, entry->declarations) : digest;
    }
    return digest;
}
