#include "scan/call_graph.h"

#include <string.h>

struct CallGraph {
    GPtrArray *symbols;
    GHashTable *by_id;
    GStringChunk *strings;
};

// The two stand-ins of a declared type.
typedef struct {
    Symbol *loaded, *made;
} Life;

// The return type is left out, but where it alone tells two members apart.
static gsize key_length(const char *id) {
    const char *result = strchr(id, '~');
    gboolean is_conversion = result && (strstr(id, "op_Implicit(") || strstr(id, "Explicit("));
    return result && !is_conversion ? (gsize)(result - id) : strlen(id);
}

static guint hash_id(gconstpointer id) {
    guint hash = 5381;
    for (const char *at = id; *at && *at != '~'; at++)
        hash = hash * 33 + (guchar)*at;
    return hash;
}

static gboolean equal_ids(gconstpointer first, gconstpointer second) {
    if (g_str_equal(first, second))
        return TRUE;
    gsize length = key_length(first);
    return length == key_length(second) && memcmp(first, second, length) == 0;
}

static void mark_free(Mark *self) {
    g_array_unref(self->arguments);
    g_free(self);
}

static void symbol_free(Symbol *self) {
    g_clear_pointer(&self->links, g_array_unref);
    g_clear_pointer(&self->members, g_ptr_array_unref);
    g_clear_pointer(&self->heirs, g_ptr_array_unref);
    g_clear_pointer(&self->marks, g_ptr_array_unref);
    g_free(self);
}

CallGraph *call_graph_new(void) {
    CallGraph *self = g_new(CallGraph, 1);
    *self = (CallGraph){g_ptr_array_new_with_free_func((GDestroyNotify)symbol_free),
                        g_hash_table_new(hash_id, equal_ids), g_string_chunk_new(1 << 16)};
    return self;
}

void call_graph_free(CallGraph *self) {
    g_hash_table_unref(self->by_id);
    g_ptr_array_unref(self->symbols);
    g_string_chunk_free(self->strings);
    g_free(self);
}

const char *call_graph_keep(CallGraph *self, const char *text) {
    return g_string_chunk_insert_const(self->strings, text);
}

static Symbol *symbol_new(CallGraph *graph, const char *id, SymbolFlags flags) {
    Symbol *self = g_new(Symbol, 1);
    *self = (Symbol){graph->symbols->len, call_graph_keep(graph, id), "", "", .flags = flags};
    g_ptr_array_add(graph->symbols, self);
    return self;
}

Symbol *call_graph_find(const CallGraph *self, const char *id) {
    return g_hash_table_lookup(self->by_id, id);
}

static Symbol *find_or_add(CallGraph *self, const char *id) {
    Symbol *symbol = call_graph_find(self, id);
    if (!symbol) {
        symbol = symbol_new(self, id, 0);
        g_hash_table_insert(self->by_id, (gpointer)symbol->id, symbol);
    }
    return symbol;
}

Symbol *call_graph_add(CallGraph *self, const char *id) {
    guint count = self->symbols->len;
    Symbol *symbol = find_or_add(self, id);
    // Without its return type, the id of a conversion means each that it could be.
    if (self->symbols->len > count && key_length(id) > strcspn(id, "~")) {
        g_autofree char *short_id = g_strndup(id, strcspn(id, "~"));
        symbol_link(find_or_add(self, short_id), symbol, LINK_USES);
    }
    return symbol;
}

void symbol_link(Symbol *self, Symbol *target, LinkKind kind) {
    if (!self->links)
        self->links = g_array_new(FALSE, FALSE, sizeof(Link));
    g_array_append_vals(self->links, &(Link){target, kind}, 1);
}

Mark *symbol_add_mark(Symbol *self, guint parameter, const char *lineage) {
    if (!self->marks)
        self->marks = g_ptr_array_new_with_free_func((GDestroyNotify)mark_free);
    Mark *mark = g_new(Mark, 1);
    *mark = (Mark){parameter, lineage, g_array_new(FALSE, FALSE, sizeof(MarkArgument))};
    g_ptr_array_add(self->marks, mark);
    return mark;
}

static void add_item(GPtrArray **array, Symbol *item) {
    if (!*array)
        *array = g_ptr_array_new();
    g_ptr_array_add(*array, item);
}

// Without a static constructor, the runtime waits with the initializers until a static field is used.
static void link_life(const Symbol *type, Life life) {
    gboolean has_static_constructor = FALSE;
    FOR_ITEMS(const Symbol, member, type->members)
        has_static_constructor |=
            (member->flags & SYMBOL_STATIC) && (member->flags & SYMBOL_CONSTRUCTOR) && member->source;
    FOR_ITEMS(Symbol, member, type->members) {
        gboolean is_static = (member->flags & SYMBOL_STATIC) != 0;
        if (*member->id == 'T')
            continue;
        if (has_static_constructor || (is_static && (*member->id == 'F' || (member->flags & SYMBOL_INITIALIZED))))
            symbol_link(member, life.loaded, LINK_USES);
        if (!is_static && ((member->flags & SYMBOL_CONSTRUCTOR) || (type->flags & SYMBOL_VALUE_TYPE)))
            symbol_link(member, life.made, LINK_USES);
        if ((member->flags & SYMBOL_INITIALIZED) || (is_static && (member->flags & SYMBOL_CONSTRUCTOR)))
            symbol_link(is_static ? life.loaded : life.made, member, LINK_USES);
    }
}

// Whoever declared the overridden member may call it on any instance: a sort calls CompareTo, a host calls Execute.
static void link_callbacks(const Symbol *foreign, const Life *lives) {
    for (guint i = 0; foreign->links && i < foreign->links->len; i++) {
        const Link *link = &g_array_index(foreign->links, Link, i);
        const Symbol *type = link->target->container;
        if (link->kind == LINK_OVERRIDDEN_BY && type && lives[type->number].made)
            symbol_link(lives[type->number].made, link->target, LINK_USES);
    }
}

void call_graph_close(CallGraph *self) {
    guint count = self->symbols->len;
    g_autofree Life *lives = g_new0(Life, count);
    for (guint i = 0; i < count; i++) {
        Symbol *symbol = self->symbols->pdata[i];
        if ((symbol->flags & SYMBOL_DECLARED) && symbol->container)
            add_item(&symbol->container->members, symbol);
        if (symbol->base)
            add_item(&symbol->base->heirs, symbol);
    }
    for (guint i = 0; i < count; i++) {
        const Symbol *type = self->symbols->pdata[i];
        if (type->members) {
            lives[i] = (Life){symbol_new(self, "", SYMBOL_DECLARED), symbol_new(self, "", SYMBOL_DECLARED)};
            link_life(type, lives[i]);
        }
    }
    for (guint i = 0; i < count; i++)
        if (!(((const Symbol *)self->symbols->pdata[i])->flags & SYMBOL_DECLARED))
            link_callbacks(self->symbols->pdata[i], lives);
}

const GPtrArray *call_graph_symbols(const CallGraph *self) {
    return self->symbols;
}

GPtrArray *symbol_family(const Symbol *type) {
    GPtrArray *family = g_ptr_array_new();
    g_ptr_array_add(family, (gpointer)type);
    FOR_ITEMS(const Symbol, relative, family)
        if (relative->heirs)
            g_ptr_array_extend(family, relative->heirs, NULL, NULL);
    return family;
}

void symbol_walk(const Symbol *start, Enter *enter, void *data) {
    if (!enter(start, LINK_USES, data))
        return;
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    for (const Symbol *symbol = start; symbol;
         symbol = stack->len ? g_ptr_array_steal_index_fast(stack, stack->len - 1) : NULL) {
        for (guint i = 0; symbol->links && i < symbol->links->len; i++) {
            const Link *link = &g_array_index(symbol->links, Link, i);
            if (enter(link->target, link->kind, data))
                g_ptr_array_add(stack, link->target);
        }
    }
}
