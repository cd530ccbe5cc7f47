#include "assembly/metadata.h"

enum { MOST_COLUMNS = 9, MOST_CHOICES = 22, UNUSED = 0xFF };

// What a column holds, if not the row of one table.
// clang-format off
enum {
    TYPE_DEF_OR_REF = TABLE_COUNT, HAS_CONSTANT, HAS_ATTRIBUTE, HAS_MARSHAL, HAS_SECURITY, MEMBER_OWNER, HAS_SEMANTICS,
    METHOD_DEF_OR_REF, FORWARDED, IMPLEMENTATION, CONSTRUCTOR, SCOPE, TYPE_OR_METHOD,
    TWO_BYTES, FOUR_BYTES, STRINGS, BLOBS, GUIDS
};

static const struct {
    guint8 bits, count, tables[MOST_CHOICES];
} codes[TWO_BYTES] = {
    [TYPE_DEF_OR_REF] = {2, 3, {TABLE_TYPE, TABLE_TYPE_REF, TABLE_TYPE_SPEC}},
    [HAS_CONSTANT] = {2, 3, {TABLE_FIELD, TABLE_PARAMETER, TABLE_PROPERTY}},
    [HAS_ATTRIBUTE] = {5, 22, {TABLE_METHOD, TABLE_FIELD, TABLE_TYPE_REF, TABLE_TYPE, TABLE_PARAMETER, TABLE_INTERFACE,
                               TABLE_MEMBER_REF, TABLE_MODULE, TABLE_SECURITY, TABLE_PROPERTY, TABLE_EVENT,
                               TABLE_SIGNATURE, TABLE_MODULE_REF, TABLE_TYPE_SPEC, TABLE_ASSEMBLY, TABLE_ASSEMBLY_REF,
                               TABLE_FILE, TABLE_EXPORT, TABLE_RESOURCE, TABLE_TYPE_PARAMETER, TABLE_CONSTRAINT,
                               TABLE_METHOD_SPEC}},
    [HAS_MARSHAL] = {1, 2, {TABLE_FIELD, TABLE_PARAMETER}},
    [HAS_SECURITY] = {2, 3, {TABLE_TYPE, TABLE_METHOD, TABLE_ASSEMBLY}},
    [MEMBER_OWNER] = {3, 5, {TABLE_TYPE, TABLE_TYPE_REF, TABLE_MODULE_REF, TABLE_METHOD, TABLE_TYPE_SPEC}},
    [HAS_SEMANTICS] = {1, 2, {TABLE_EVENT, TABLE_PROPERTY}},
    [METHOD_DEF_OR_REF] = {1, 2, {TABLE_METHOD, TABLE_MEMBER_REF}},
    [FORWARDED] = {1, 2, {TABLE_FIELD, TABLE_METHOD}},
    [IMPLEMENTATION] = {2, 3, {TABLE_FILE, TABLE_ASSEMBLY_REF, TABLE_EXPORT}},
    [CONSTRUCTOR] = {3, 4, {UNUSED, UNUSED, TABLE_METHOD, TABLE_MEMBER_REF}},
    [SCOPE] = {2, 4, {TABLE_MODULE, TABLE_MODULE_REF, TABLE_ASSEMBLY_REF, TABLE_TYPE_REF}},
    [TYPE_OR_METHOD] = {1, 2, {TABLE_TYPE, TABLE_METHOD}},
};

typedef struct {
    guint8 kind, holds;
} Column;

#define N2 {CELL_NUMBER, TWO_BYTES}
#define N4 {CELL_NUMBER, FOUR_BYTES}
#define TEXT {CELL_STRING, STRINGS}
#define BLOB {CELL_BLOB, BLOBS}
#define SIGNATURE {CELL_SIGNATURE, BLOBS}
#define PLACE(holds) {CELL_PLACE, holds}
#define TOKEN(holds) {CELL_TOKEN, holds}
#define PARENT(holds) {CELL_PARENT, holds}

// A compiler writes no other tables.
static const Column schema[TABLE_COUNT][MOST_COLUMNS + 1] = {
    [TABLE_MODULE] = {N2, TEXT, PLACE(GUIDS), PLACE(GUIDS), PLACE(GUIDS)},
    [TABLE_TYPE_REF] = {TOKEN(SCOPE), TEXT, TEXT},
    [TABLE_TYPE] = {N4, TEXT, TEXT, TOKEN(TYPE_DEF_OR_REF), PLACE(TABLE_FIELD), PLACE(TABLE_METHOD)},
    [TABLE_FIELD] = {N2, TEXT, SIGNATURE},
    [TABLE_METHOD] = {PLACE(FOUR_BYTES), N2, N2, TEXT, SIGNATURE, PLACE(TABLE_PARAMETER)},
    [TABLE_PARAMETER] = {N2, N2, TEXT},
    [TABLE_INTERFACE] = {PARENT(TABLE_TYPE), TOKEN(TYPE_DEF_OR_REF)},
    [TABLE_MEMBER_REF] = {TOKEN(MEMBER_OWNER), TEXT, SIGNATURE},
    [TABLE_CONSTANT] = {N2, PARENT(HAS_CONSTANT), BLOB},
    [TABLE_ATTRIBUTE] = {PARENT(HAS_ATTRIBUTE), TOKEN(CONSTRUCTOR), BLOB},
    [TABLE_MARSHAL] = {PARENT(HAS_MARSHAL), BLOB},
    [TABLE_SECURITY] = {N2, PARENT(HAS_SECURITY), BLOB},
    [TABLE_CLASS_LAYOUT] = {N2, N4, PARENT(TABLE_TYPE)},
    [TABLE_FIELD_LAYOUT] = {N4, PARENT(TABLE_FIELD)},
    [TABLE_SIGNATURE] = {SIGNATURE},
    [TABLE_EVENT_MAP] = {PARENT(TABLE_TYPE), PLACE(TABLE_EVENT)},
    [TABLE_EVENT] = {N2, TEXT, TOKEN(TYPE_DEF_OR_REF)},
    [TABLE_PROPERTY_MAP] = {PARENT(TABLE_TYPE), PLACE(TABLE_PROPERTY)},
    [TABLE_PROPERTY] = {N2, TEXT, SIGNATURE},
    [TABLE_SEMANTICS] = {N2, TOKEN(TABLE_METHOD), PARENT(HAS_SEMANTICS)},
    [TABLE_OVERRIDE] = {PARENT(TABLE_TYPE), TOKEN(METHOD_DEF_OR_REF), TOKEN(METHOD_DEF_OR_REF)},
    [TABLE_MODULE_REF] = {TEXT},
    [TABLE_TYPE_SPEC] = {SIGNATURE},
    [TABLE_IMPORT] = {N2, PARENT(FORWARDED), TEXT, TOKEN(TABLE_MODULE_REF)},
    [TABLE_FIELD_DATA] = {PLACE(FOUR_BYTES), PARENT(TABLE_FIELD)},
    [TABLE_ASSEMBLY] = {N4, N2, N2, N2, N2, N4, BLOB, TEXT, TEXT},
    [TABLE_ASSEMBLY_REF] = {N2, N2, N2, N2, N4, BLOB, TEXT, TEXT, BLOB},
    [TABLE_FILE] = {N4, TEXT, BLOB},
    [TABLE_EXPORT] = {N4, N4, TEXT, TEXT, TOKEN(IMPLEMENTATION)},
    [TABLE_RESOURCE] = {N4, N4, TEXT, TOKEN(IMPLEMENTATION)},
    [TABLE_NESTING] = {TOKEN(TABLE_TYPE), TOKEN(TABLE_TYPE)},
    [TABLE_TYPE_PARAMETER] = {N2, N2, PARENT(TYPE_OR_METHOD), TEXT},
    [TABLE_METHOD_SPEC] = {TOKEN(METHOD_DEF_OR_REF), SIGNATURE},
    [TABLE_CONSTRAINT] = {PARENT(TABLE_TYPE_PARAMETER), TOKEN(TYPE_DEF_OR_REF)},
};
// clang-format on

typedef struct {
    guint32 rows;
    gsize at, row_bytes;
    guint8 offsets[MOST_COLUMNS], widths[MOST_COLUMNS];
    Token *parents; // by row
} Layout;

struct Metadata {
    Image image;
    Extent strings, blobs, literals;
    Layout tables[TABLE_COUNT];
};

static guint8 width_of(const Metadata *self, guint holds, gsize wide_heaps) {
    static const guint8 heap_flags[] = {[STRINGS] = 1, [GUIDS] = 2, [BLOBS] = 4};
    if (holds < TABLE_COUNT)
        return self->tables[holds].rows > G_MAXUINT16 ? 4 : 2;
    if (holds >= TWO_BYTES)
        return holds == FOUR_BYTES || (wide_heaps & heap_flags[holds]) ? 4 : 2;
    for (guint i = 0; i < codes[holds].count; i++)
        if (codes[holds].tables[i] != UNUSED && self->tables[codes[holds].tables[i]].rows >> (16 - codes[holds].bits))
            return 4;
    return 2;
}

static gboolean lay_out(Metadata *self, Extent stream) {
    const Image *image = &self->image;
    guint64 present = image_number(image, stream.at + 8, 4) | (guint64)image_number(image, stream.at + 12, 4) << 32;
    gsize at = stream.at + 24;
    for (guint table = 0; table < 64; table++) {
        if (!(present >> table & 1))
            continue;
        if (table >= TABLE_COUNT || schema[table][0].kind == CELL_NONE || token_table(image_number(image, at, 4)))
            return FALSE;
        self->tables[table].rows = (guint32)image_number(image, at, 4);
        at += 4;
    }
    for (guint table = 0; table < TABLE_COUNT; table++) {
        Layout *layout = &self->tables[table];
        for (guint column = 0; schema[table][column].kind != CELL_NONE; column++) {
            layout->offsets[column] = (guint8)layout->row_bytes;
            layout->widths[column] = width_of(self, schema[table][column].holds, image_number(image, stream.at + 6, 1));
            layout->row_bytes += layout->widths[column];
        }
        layout->at = at;
        at += layout->row_bytes * layout->rows;
    }
    return at <= stream.at + stream.size;
}

// FALSE if two rows list the same child.
static gboolean link_column(Metadata *self, Token row, guint column) {
    const Column *kind = &schema[token_table(row)][column];
    Token child = 0, end = 0;
    if (kind->kind == CELL_PARENT)
        self->tables[token_table(row)].parents[token_row(row)] = metadata_cell(self, row, column);
    if (kind->kind == CELL_PLACE && kind->holds < TABLE_COUNT)
        metadata_list(self, row, column, &child, &end);
    for (; child < end; child++) {
        if (metadata_parent(self, child))
            return FALSE;
        self->tables[token_table(child)].parents[token_row(child)] = row;
    }
    return TRUE;
}

// A type comes after the one around it, so no chain of parents can be endless.
static gboolean link_parents(Metadata *self) {
    for (guint table = 0; table < TABLE_COUNT; table++)
        self->tables[table].parents = g_new0(Token, self->tables[table].rows + 1);
    for (guint table = 0; table < TABLE_COUNT; table++)
        for (guint32 row = 1; row <= self->tables[table].rows; row++)
            for (guint column = 0; schema[table][column].kind != CELL_NONE; column++)
                if (!link_column(self, token_of(table, row), column))
                    return FALSE;
    for (guint32 row = 1; row <= self->tables[TABLE_NESTING].rows; row++) {
        Token inner = metadata_cell(self, token_of(TABLE_NESTING, row), 0);
        Token outer = metadata_cell(self, token_of(TABLE_NESTING, row), 1);
        if (!metadata_has(self, inner) || !metadata_has(self, outer) || outer >= inner)
            return FALSE;
        self->tables[TABLE_TYPE].parents[token_row(inner)] = outer;
    }
    return TRUE;
}

Metadata *metadata_new(const Image *image) {
    g_autoptr(Metadata) self = g_new0(Metadata, 1);
    self->image = *image;
    self->strings = image_stream(image, "#Strings");
    self->blobs = image_stream(image, "#Blob");
    self->literals = image_stream(image, "#US");
    gboolean ends_strings = self->strings.size > 0 && image->bytes[self->strings.at + self->strings.size - 1] == '\0';
    return ends_strings && lay_out(self, image_stream(image, "#~")) && link_parents(self) ? g_steal_pointer(&self)
                                                                                          : NULL;
}

void metadata_free(Metadata *self) {
    for (guint table = 0; table < TABLE_COUNT; table++)
        g_free(self->tables[table].parents);
    g_free(self);
}

const Image *metadata_image(const Metadata *self) {
    return &self->image;
}

guint32 metadata_rows(const Metadata *self, Table table) {
    return self->tables[table].rows;
}

gboolean metadata_has(const Metadata *self, Token token) {
    return token_table(token) < TABLE_COUNT && token_row(token) > 0 &&
           token_row(token) <= self->tables[token_table(token)].rows;
}

CellKind metadata_kind(Table table, guint column) {
    return schema[table][column].kind;
}

static Token decode(guint holds, guint32 coded) {
    guint32 choice = coded & ((1U << codes[holds].bits) - 1);
    return choice < codes[holds].count ? token_of(codes[holds].tables[choice], token_row(coded >> codes[holds].bits))
                                       : 0;
}

guint32 metadata_cell(const Metadata *self, Token row, guint column) {
    if (!metadata_has(self, row) || metadata_kind(token_table(row), column) == CELL_NONE)
        return 0;
    const Layout *layout = &self->tables[token_table(row)];
    guint holds = schema[token_table(row)][column].holds;
    gsize at = layout->at + (token_row(row) - 1) * layout->row_bytes + layout->offsets[column];
    guint32 number = (guint32)image_number(&self->image, at, layout->widths[column]);
    return holds < TABLE_COUNT ? token_of(holds, token_row(number))
           : holds < TWO_BYTES ? decode(holds, number)
                               : number;
}

const char *metadata_string(const Metadata *self, Token row, guint column) {
    guint32 offset = metadata_cell(self, row, column);
    return offset < self->strings.size ? (const char *)self->image.bytes + self->strings.at + offset : "";
}

const char *metadata_type_name(const Metadata *self, Token type) {
    return token_table(type) == TABLE_TYPE || token_table(type) == TABLE_TYPE_REF
               ? metadata_string(self, type, TYPE_NAME)
               : "";
}

static Extent heap_entry(const Metadata *self, Extent heap, guint32 offset) {
    Extent rest = offset < heap.size ? (Extent){heap.at + offset, heap.size - offset} : (Extent){0, 0};
    gsize size = metadata_take_number(self, &rest);
    return (Extent){rest.at, MIN(size, rest.size)};
}

Extent metadata_blob(const Metadata *self, Token row, guint column) {
    return heap_entry(self, self->blobs, metadata_cell(self, row, column));
}

// The last byte only tells whether the text is plain ASCII.
Extent metadata_literal(const Metadata *self, guint32 operand) {
    Extent entry = heap_entry(self, self->literals, token_row(operand));
    return (Extent){entry.at, entry.size & ~(gsize)1};
}

Token metadata_parent(const Metadata *self, Token token) {
    return metadata_has(self, token) ? self->tables[token_table(token)].parents[token_row(token)] : 0;
}

void metadata_list(const Metadata *self, Token row, guint column, Token *first, Token *end) {
    guint table = schema[token_table(row)][column].holds;
    Token limit = token_of(table, 0) + self->tables[table].rows + 1;
    *first = MAX(metadata_cell(self, row, column), token_of(table, 1));
    *end = metadata_has(self, row + 1) ? MIN(metadata_cell(self, row + 1, column), limit) : limit;
}

guint32 metadata_take_byte(const Metadata *self, Extent *blob) {
    if (blob->size == 0)
        return 0;
    blob->size--;
    return self->image.bytes[blob->at++];
}

// The high bits of the first byte tell whether there are one, two or four.
guint32 metadata_take_number(const Metadata *self, Extent *blob) {
    guint32 number = metadata_take_byte(self, blob);
    guint more = number < 0x80 ? 0 : number < 0xC0 ? 1 : 3;
    for (number &= more ? 0x3F : 0x7F; more > 0; more--)
        number = number << 8 | metadata_take_byte(self, blob);
    return number;
}

Token metadata_take_type(const Metadata *self, Extent *blob) {
    return decode(TYPE_DEF_OR_REF, metadata_take_number(self, blob));
}
