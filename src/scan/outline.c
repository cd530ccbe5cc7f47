// Decodes what dotnet/Allele.FlatTree/OutlineWriter.cs writes: six lists, of 32-bit numbers but for the first.
//
//   strings    byte strings; number 0 is empty
//   symbols    id, name, assembly, flags, container, parameter count; they are numbered from 1, and 0 is no symbol
//   links      from, to, kind, the receiver of LINK_PASSES
//   regions    symbol, start, end, name start, name end
//   marks      symbol, parameter, lineage
//   arguments  mark, name, value, length
#include "scan/outline.h"

enum { NUMBER_BYTES = 4, SYMBOL_BYTES = 6 * 4, LINK_BYTES = 4 * 4, REGION_BYTES = 5 * 4, MARK_BYTES = 3 * 4 };
enum { ARGUMENT_BYTES = 4 * 4, MOST_PARAMETERS = 65535 };

typedef struct {
    Reader bytes;
    CallGraph *graph;
    GPtrArray *strings, *symbols, *marks;
} Decoder;

// These make an instance of a type that they are given.
static const char *const factories[] = {
    "M:Microsoft.Extensions.DependencyInjection.",
    "M:Autofac.",
    "M:System.Activator.",
    "M:System.Text.Json.JsonSerializer.Deserialize",
    "M:Newtonsoft.Json.JsonConvert.Deserialize",
    "T:TUnit.Core.ClassDataSourceAttribute",
    "T:Xunit.ClassDataAttribute",
    "T:Xunit.CollectionAttribute",
    "T:Xunit.IClassFixture`1",
};

static gboolean is_factory(const Symbol *receiver) {
    for (gsize i = 0; receiver && i < G_N_ELEMENTS(factories); i++)
        if (g_str_has_prefix(receiver->id, factories[i]))
            return TRUE;
    return FALSE;
}

static gpointer read_item(Decoder *self, const GPtrArray *items) {
    guint number = reader_below(&self->bytes, items->len);
    return number < items->len ? items->pdata[number] : NULL;
}

static const char *read_string(Decoder *self) {
    return read_item(self, self->strings);
}

static Symbol *read_symbol(Decoder *self) {
    Symbol *symbol = read_item(self, self->symbols);
    self->bytes.broken |= !symbol;
    return symbol;
}

static void read_strings(Decoder *self) {
    for (guint count = reader_count(&self->bytes, NUMBER_BYTES); count > 0; count--) {
        g_autofree char *text = reader_text(&self->bytes);
        g_ptr_array_add(self->strings, (gpointer)call_graph_keep(self->graph, text));
    }
    g_ptr_array_add(self->strings, ""); // keeps number 0 valid in a broken message
}

static void read_symbols(Decoder *self) {
    g_ptr_array_add(self->symbols, NULL);
    for (guint count = reader_count(&self->bytes, SYMBOL_BYTES); count > 0; count--) {
        // A manifest splits its lines at spaces, and an explicit implementation may have them in its name.
        g_autofree char *id = g_strdelimit(g_strdup(read_string(self)), " ", '_');
        Symbol *symbol = call_graph_add(self->graph, id);
        symbol->name = read_string(self);
        symbol->assembly = read_string(self);
        symbol->flags |= reader_number(&self->bytes);
        symbol->container = read_item(self, self->symbols);
        symbol->parameter_count = reader_below(&self->bytes, MOST_PARAMETERS + 1);
        g_ptr_array_add(self->symbols, symbol);
    }
}

// Code that does not compile may let two types inherit from each other.
static gboolean descends_from(const Symbol *type, const Symbol *ancestor) {
    while (type && type != ancestor)
        type = type->base;
    return type != NULL;
}

static void read_links(Decoder *self) {
    for (guint count = reader_count(&self->bytes, LINK_BYTES); count > 0; count--) {
        Symbol *from = read_symbol(self);
        Symbol *to = read_symbol(self);
        LinkKind kind = reader_below(&self->bytes, LINK_KIND_COUNT);
        const Symbol *receiver = read_item(self, self->symbols);
        if (self->bytes.broken)
            return;
        if (kind == LINK_INHERITS)
            from->base = descends_from(to, from) ? from->base : to;
        else if (kind != LINK_PASSES || is_factory(receiver))
            symbol_link(from, to, kind);
    }
}

static void read_regions(Decoder *self, Source *source, GArray *regions) {
    for (guint count = reader_count(&self->bytes, REGION_BYTES); count > 0; count--) {
        Symbol *owner = read_symbol(self);
        guint offsets[4];
        for (gsize i = 0; i < G_N_ELEMENTS(offsets); i++)
            offsets[i] = reader_below(&self->bytes, source->length + 1);
        if (self->bytes.broken)
            return;
        g_array_append_vals(regions, &(Region){owner, offsets[0], offsets[1]}, 1);
        owner->source = source;
        owner->name_start = offsets[2];
        owner->name_end = offsets[3];
    }
}

static void read_marks(Decoder *self) {
    for (guint count = reader_count(&self->bytes, MARK_BYTES); count > 0; count--) {
        Symbol *owner = read_symbol(self);
        guint parameter = reader_number(&self->bytes);
        const char *lineage = read_string(self);
        if (self->bytes.broken)
            return;
        g_ptr_array_add(self->marks, symbol_add_mark(owner, parameter, lineage));
    }
    for (guint count = reader_count(&self->bytes, ARGUMENT_BYTES); count > 0; count--) {
        const Mark *mark = read_item(self, self->marks);
        MarkArgument argument = {.name = read_string(self)};
        argument.value = read_string(self);
        argument.length = reader_below(&self->bytes, G_MAXINT32);
        if (self->bytes.broken)
            return;
        g_array_append_val(mark->arguments, argument);
    }
}

GArray *outline_decode(Reader bytes, Source *source, CallGraph *graph) {
    g_autoptr(GPtrArray) strings = g_ptr_array_new();
    g_autoptr(GPtrArray) symbols = g_ptr_array_new();
    g_autoptr(GPtrArray) marks = g_ptr_array_new();
    g_autoptr(GArray) regions = g_array_new(FALSE, FALSE, sizeof(Region));
    Decoder decoder = {bytes, graph, strings, symbols, marks};
    read_strings(&decoder);
    read_symbols(&decoder);
    read_links(&decoder);
    read_regions(&decoder, source, regions);
    read_marks(&decoder);
    return decoder.bytes.broken || decoder.bytes.left ? NULL : g_steal_pointer(&regions);
}

const Symbol *regions_owner(const GArray *regions, guint offset) {
    guint low = 0;
    for (guint high = regions->len; low < high;) {
        guint middle = (low + high) / 2;
        if (g_array_index(regions, Region, middle).start <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    const Region *region = low ? &g_array_index(regions, Region, low - 1) : NULL;
    return region && offset < region->end ? region->owner : NULL;
}
