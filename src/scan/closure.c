#include "scan/closure.h"

typedef struct {
    Standing *standings;
    const TestEntry *entry;
} Spread;

static gboolean enter_reached(const Symbol *symbol, G_GNUC_UNUSED LinkKind kind, void *data) {
    const Spread *spread = data;
    const TestEntry *entry = spread->entry;
    Standing *standing = &spread->standings[symbol->number];
    gboolean was_reached = standing->is_reached;
    standing->is_reached = TRUE;
    if (standing->has_many_cases || standing->test == entry->id)
        return FALSE;
    if (entry->cases.count == 0 && !entry->cases.is_lower_bound)
        return !was_reached;
    if (standing->test || entry->cases.count > 1 || entry->cases.is_lower_bound)
        standing->has_many_cases = TRUE;
    else
        standing->test = entry->id;
    return TRUE;
}

static gboolean enter_checked(const Symbol *symbol, G_GNUC_UNUSED LinkKind kind, void *data) {
    Standing *standing = &((const Spread *)data)->standings[symbol->number];
    gboolean was_checked = standing->is_checked;
    standing->is_checked = TRUE;
    return !was_checked;
}

// Returns whether any of the ids is declared.
static gboolean spread_ids(Spread *spread, const CallGraph *graph, const GPtrArray *ids, Enter *enter) {
    gboolean is_any_declared = FALSE;
    for (guint i = 0; i < ids->len; i++) {
        const Symbol *symbol = call_graph_find(graph, ids->pdata[i]);
        if (symbol) {
            is_any_declared |= (symbol->flags & SYMBOL_DECLARED) != 0;
            symbol_walk(symbol, enter, spread);
        }
    }
    return is_any_declared;
}

Closure *closure_new(const CallGraph *graph, const Manifest *manifest) {
    Closure *self = g_new0(Closure, 1);
    self->standings = g_new0(Standing, call_graph_symbols(graph)->len);
    FOR_ITEMS(const TestEntry, entry, manifest->entries) {
        Spread spread = {self->standings, entry};
        self->has_references |= entry->referenced->len > 0;
        self->has_known_references |= spread_ids(&spread, graph, entry->referenced, enter_reached);
        spread_ids(&spread, graph, entry->checked, enter_checked);
    }
    return self;
}

void closure_free(Closure *self) {
    g_free(self->standings);
    g_free(self);
}
