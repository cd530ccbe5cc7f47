#include "scan/supplement.h"

#include <string.h>

#include "scan/frameworks.h"

// Stands for fixtures, and for tests that the first pass does not know.
#define OTHER_WORK "!:outside-known-tests"

struct Supplement {
    const CallGraph *code;
    const Manifest *surface;
    GHashTable *entries;  // the surface's, by the name of the class and method
    GHashTable *executed; // by TestEntry, or NULL: a set of Symbols
    guint *seen_in;       // by Symbol.number: the latest walk that met it, from 1
    guint walk;
    const char *assembly; // of the member at which the walk began
};

Supplement *supplement_new(const CallGraph *tests, const CallGraph *code, const Manifest *surface) {
    Supplement *self = g_new(Supplement, 1);
    *self = (Supplement){code, surface, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                         g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref),
                         .seen_in = g_new0(guint, call_graph_symbols(code)->len)};
    FOR_ITEMS(const Symbol, test, call_graph_symbols(tests)) {
        g_autoptr(GPtrArray) family = framework_of(test) ? symbol_family(test->container) : NULL;
        FOR_ITEMS(const Symbol, type, family)
            g_hash_table_insert(self->entries, g_strdup_printf("%s.%s", type->id + strlen("T:"), test->name),
                                g_hash_table_lookup(surface->by_id, test->id));
    }
    return self;
}

void supplement_free(Supplement *self) {
    g_hash_table_unref(self->executed);
    g_hash_table_unref(self->entries);
    g_free(self->seen_in);
    g_free(self);
}

void supplement_add(Supplement *self, const char *method, const GPtrArray *members) {
    g_autofree char *name = method ? g_strdelimit(g_strndup(method, strcspn(method, "(")), "+", '.') : NULL;
    gpointer entry = name ? g_hash_table_lookup(self->entries, name) : NULL;
    if (!g_hash_table_contains(self->executed, entry))
        g_hash_table_insert(self->executed, entry, g_hash_table_new(NULL, NULL));
    GHashTable *executed = g_hash_table_lookup(self->executed, entry);
    FOR_ITEMS(Symbol, member, members)
        g_hash_table_add(executed, member);
}

// The analyzer sees one project at a time, so a walk does not count on a call from one into another.
static gboolean enter(const Symbol *symbol, G_GNUC_UNUSED LinkKind kind, void *data) {
    Supplement *self = data;
    if (self->seen_in[symbol->number] == self->walk ||
        (*symbol->id && (!(symbol->flags & SYMBOL_DECLARED) || !g_str_equal(symbol->assembly, self->assembly))))
        return FALSE;
    self->seen_in[symbol->number] = self->walk;
    return TRUE;
}

static void walk_from(Supplement *self, const Symbol *start) {
    self->assembly = start->assembly;
    symbol_walk(start, enter, self);
}

static gint compare_ids(gconstpointer a, gconstpointer b) {
    return strcmp((*(const Symbol *const *)a)->id, (*(const Symbol *const *)b)->id);
}

// Initializers have no probes. Those of an instance have run if one of its members has.
static void add_initializers(GPtrArray *members, const Symbol *member, GHashTable *types) {
    if ((member->flags & SYMBOL_STATIC) || !member->container || !g_hash_table_add(types, member->container))
        return;
    FOR_ITEMS(Symbol, other, member->container->members)
        if ((other->flags & (SYMBOL_INITIALIZED | SYMBOL_STATIC)) == SYMBOL_INITIALIZED)
            g_ptr_array_add(members, other);
}

// Sorted, so that the same run gives the same file.
static GPtrArray *executed_by(const Supplement *self, const TestEntry *entry) {
    GPtrArray *members = g_ptr_array_new();
    GHashTable *executed = g_hash_table_lookup(self->executed, entry);
    if (!executed)
        return members;
    g_autoptr(GHashTable) types = g_hash_table_new(NULL, NULL);
    GHashTableIter each;
    g_hash_table_iter_init(&each, executed);
    for (gpointer member; g_hash_table_iter_next(&each, &member, NULL);) {
        g_ptr_array_add(members, member);
        add_initializers(members, member, types);
    }
    g_ptr_array_sort(members, compare_ids);
    return members;
}

static void add_unforeseen(Supplement *self, const TestEntry *test, Manifest *manifest) {
    g_autoptr(GPtrArray) members = executed_by(self, test);
    FOR_ITEMS(const Symbol, member, members) {
        guint seen_in = self->seen_in[member->number];
        if (test ? seen_in == self->walk : seen_in != 0)
            continue;
        TestEntry *entry = manifest_add_test(manifest, test ? test->id : OTHER_WORK, test ? test->cases : AT_LEAST_ONE);
        manifest_add_id(manifest, entry->referenced, member->id);
        if (!test || test->checked->len > 0)
            manifest_add_id(manifest, entry->checked, member->id);
        walk_from(self, member);
    }
}

Manifest *supplement_finish(Supplement *self) {
    Manifest *manifest = manifest_new();
    FOR_ITEMS(const TestEntry, test, self->surface->entries) {
        self->walk++;
        FOR_ITEMS(const char, id, test->referenced) {
            const Symbol *start = call_graph_find(self->code, id);
            if (start)
                walk_from(self, start);
        }
        add_unforeseen(self, test, manifest);
    }
    self->walk++;
    add_unforeseen(self, NULL, manifest);
    return manifest;
}
