#include "assembly/walk.h"

#include <string.h>

#include "assembly/body.h"
#include "assembly/helpers.h"

// From ECMA-335, partition II, section 23.
// clang-format off
enum {
    ELEMENT_POINTER = 0x0F, ELEMENT_REFERENCE = 0x10, ELEMENT_STRUCT = 0x11, ELEMENT_CLASS = 0x12,
    ELEMENT_TYPE_PARAMETER = 0x13, ELEMENT_ARRAY = 0x14, ELEMENT_GENERIC = 0x15, ELEMENT_FUNCTION = 0x1B,
    ELEMENT_VECTOR = 0x1D, ELEMENT_METHOD_PARAMETER = 0x1E, ELEMENT_REQUIRED = 0x1F, ELEMENT_OPTIONAL = 0x20,
    ELEMENT_SENTINEL = 0x41, ELEMENT_PINNED = 0x45,
    SIGNATURE_FIELD = 0x06, SIGNATURE_LOCALS = 0x07, SIGNATURE_ARGUMENTS = 0x0A, SIGNATURE_IS_GENERIC = 0x10,
};
// clang-format on

typedef struct {
    guint walk, order; // the latest walk that met the row, and when
    Digest attached;
    gboolean is_met;
} Note;

struct Walk {
    const Metadata *metadata;
    const Image *image;
    const char *place;
    GByteArray *wide_place; // as UTF-16
    Note *notes[TABLE_COUNT];
    GArray *arrays; // scratch for add_signature

    guint number;
    GArray *tokens;
    Token own_type; // whose instance members are no strangers; or 0
    gboolean follows_helpers;
    Digest digest;
};

Walk *walk_new(const Metadata *metadata, const char *place) {
    Walk *self = g_new(Walk, 1);
    *self = (Walk){metadata,
                   metadata_image(metadata),
                   place,
                   g_byte_array_new(),
                   .arrays = g_array_new(FALSE, FALSE, sizeof(guint64)),
                   .tokens = g_array_new(FALSE, FALSE, sizeof(Token))};
    g_autofree gunichar2 *units = g_utf8_to_utf16(place, -1, NULL, NULL, NULL);
    for (const gunichar2 *unit = units; unit && *unit; unit++)
        g_byte_array_append(self->wide_place, (const guint8[]){*unit & 0xFF, *unit >> 8}, 2);
    for (guint table = 0; table < TABLE_COUNT; table++)
        self->notes[table] = g_new0(Note, metadata_rows(metadata, table) + 1);
    return self;
}

void walk_free(Walk *self) {
    for (guint table = 0; table < TABLE_COUNT; table++)
        g_free(self->notes[table]);
    g_byte_array_unref(self->wide_place);
    g_array_unref(self->arrays);
    g_array_unref(self->tokens);
    g_free(self);
}

static Note *note_of(const Walk *self, Token token) {
    return &self->notes[token_table(token)][token_row(token)];
}

static guint32 add_number(Walk *self, guint32 number) {
    self->digest = digest_number(self->digest, number);
    return number;
}

static void add_name(Walk *self, Token row, guint column) {
    self->digest = helper_digest_name(self->digest, metadata_string(self->metadata, row, column));
}

static void add_bytes(Walk *self, Extent extent) {
    self->digest = digest_bytes(self->digest, self->image->bytes + extent.at, extent.size);
}

// A string in an attribute comes after its length, in one byte or two. CallerFilePath puts paths there.
static void add_blob(Walk *self, Extent blob) {
    const guint8 *bytes = self->image->bytes + blob.at;
    const guint8 *found = blob.size && *self->place ? memmem(bytes, blob.size, self->place, strlen(self->place)) : NULL;
    gsize before = found ? (gsize)(found - bytes) : blob.size;
    gsize length_bytes = !found || before < 2 ? 0 : (found[-2] & 0xFE) == 0x80 ? 2 : 1;
    add_bytes(self, (Extent){blob.at, before - length_bytes});
    self->digest = digest_without(self->digest, bytes + before, blob.size - before, self->place, strlen(self->place));
}

// Naming a type only to say where a static member or a nested type is does not count as meeting it.
static void add_token_quietly(Walk *self, Token token) {
    Note *note = metadata_has(self->metadata, token) ? note_of(self, token) : NULL;
    if (note && note->walk != self->number) {
        note->walk = self->number;
        note->order = g_array_append_val(self->tokens, token)->len;
    }
    add_number(self, note ? note->order : 0);
}

static void add_token(Walk *self, Token token) {
    if (metadata_has(self->metadata, token) && token != self->own_type)
        note_of(self, token)->is_met = TRUE;
    add_token_quietly(self, token);
}

static guint32 add_next_number(Walk *self, Extent *blob) {
    return add_number(self, metadata_take_number(self->metadata, blob));
}

// Returns the number of types that follow.
static guint64 add_signature_header(Walk *self, Extent *blob) {
    guint32 kind = add_next_number(self, blob);
    if (kind == SIGNATURE_FIELD)
        return 1;
    if (kind & SIGNATURE_IS_GENERIC)
        add_next_number(self, blob);
    return (guint64)add_next_number(self, blob) + (kind != SIGNATURE_LOCALS && kind != SIGNATURE_ARGUMENTS);
}

// The rank, then a list of sizes and a list of lower bounds.
static void add_array_shape(Walk *self, Extent *blob) {
    add_next_number(self, blob);
    for (guint list = 0; list < 2; list++)
        for (guint32 count = add_next_number(self, blob); count > 0 && blob->size > 0; count--)
            add_next_number(self, blob);
}

// Returns the number of types that take the place of this element.
static guint64 add_element(Walk *self, guint32 element, Extent *blob) {
    switch (element) {
    case ELEMENT_GENERIC:
        add_next_number(self, blob);
        add_token(self, metadata_take_type(self->metadata, blob));
        return add_next_number(self, blob);
    case ELEMENT_FUNCTION:
        return add_signature_header(self, blob);
    case ELEMENT_STRUCT:
    case ELEMENT_CLASS:
    case ELEMENT_REQUIRED:
    case ELEMENT_OPTIONAL:
        add_token(self, metadata_take_type(self->metadata, blob));
        return element >= ELEMENT_REQUIRED;
    case ELEMENT_TYPE_PARAMETER:
    case ELEMENT_METHOD_PARAMETER:
        add_next_number(self, blob);
        return 0;
    default:
        return element == ELEMENT_POINTER || element == ELEMENT_REFERENCE || element == ELEMENT_ARRAY ||
               element == ELEMENT_VECTOR || element == ELEMENT_SENTINEL || element == ELEMENT_PINNED;
    }
}

// An array's shape comes after its element type, so each open array notes how many types will be left by then.
static void add_signature(Walk *self, Token row, guint column) {
    Extent blob = metadata_blob(self->metadata, row, column);
    GArray *arrays = g_array_set_size(self->arrays, 0);
    guint64 left = token_table(row) == TABLE_TYPE_SPEC ? 1 : add_signature_header(self, &blob);
    while (left > 0 && blob.size > 0) {
        guint32 element = add_next_number(self, &blob);
        left--;
        if (element == ELEMENT_ARRAY)
            g_array_append_val(arrays, left);
        left += add_element(self, element, &blob);
        for (; arrays->len && g_array_index(arrays, guint64, arrays->len - 1) == left;
             g_array_set_size(arrays, arrays->len - 1))
            add_array_shape(self, &blob);
    }
    add_bytes(self, blob);
}

static void add_cells(Walk *self, Token row) {
    for (guint column = 0; metadata_kind(token_table(row), column) != CELL_NONE; column++) {
        CellKind kind = metadata_kind(token_table(row), column);
        if (kind == CELL_NUMBER)
            add_number(self, metadata_cell(self->metadata, row, column));
        else if (kind == CELL_STRING)
            add_name(self, row, column);
        else if (kind == CELL_BLOB)
            add_blob(self, metadata_blob(self->metadata, row, column));
        else if (kind == CELL_SIGNATURE)
            add_signature(self, row, column);
        else if (kind == CELL_TOKEN)
            add_token(self, metadata_cell(self->metadata, row, column));
    }
    self->digest = digest_number(self->digest, note_of(self, row)->attached);
}

static void add_code(Walk *self, Extent code) {
    while (code.size > 0) {
        Instruction instruction = body_take_instruction(self->image, &code);
        add_bytes(self, instruction.bytes);
        if (instruction.opcode == OPCODE_LOAD_STRING) {
            Extent text = metadata_literal(self->metadata, instruction.token);
            self->digest = digest_without(self->digest, self->image->bytes + text.at, text.size, self->wide_place->data,
                                          self->wide_place->len);
        } else if (instruction.has_token) {
            add_token(self, instruction.token);
        }
    }
}

// A clause whose flags are zero catches a type.
static void add_body(Walk *self, Token method) {
    Body body = body_of(self->metadata, method);
    add_number(self, body.clears_locals);
    add_token(self, body.locals);
    add_code(self, body.code);
    for (gsize at = body.clauses.at; at < body.clauses.at + body.clauses.size; at += body.clause_bytes) {
        guint32 last = (guint32)image_number(self->image, at + body.clause_bytes - 4, 4);
        add_bytes(self, (Extent){at, body.clause_bytes - 4});
        if (image_number(self->image, at, 2) == 0)
            add_token(self, last);
        else
            add_number(self, last);
    }
}

static void spell_type(Walk *self, Token type) {
    add_name(self, type, TYPE_NAME);
    add_name(self, type, TYPE_NAMESPACE);
    add_token_quietly(self, metadata_parent(self->metadata, type));
    if (!self->follows_helpers || !helper_is_type(self->metadata, type))
        return;
    add_cells(self, type);
    Token method = 0, end = 0;
    for (metadata_list(self->metadata, type, TYPE_METHODS, &method, &end); method < end; method++)
        if (!helper_is_named_method(self->metadata, method))
            add_token(self, method);
}

// The compiler names a field of array data after a hash of the data.
static void spell_member(Walk *self, Token member) {
    gboolean is_method = token_table(member) == TABLE_METHOD;
    Token type = metadata_parent(self->metadata, member);
    gboolean is_static =
        (metadata_cell(self->metadata, member, is_method ? METHOD_FLAGS : FIELD_FLAGS) & MEMBER_IS_STATIC) != 0;
    (is_static ? add_token_quietly : add_token)(self, type);
    add_name(self, member, is_method ? METHOD_NAME : FIELD_NAME);
    add_signature(self, member, is_method ? METHOD_SIGNATURE : FIELD_SIGNATURE);
    if (is_method && self->follows_helpers &&
        (helper_is_named_method(self->metadata, member) || helper_is_type(self->metadata, type))) {
        add_cells(self, member);
        add_body(self, member);
    }
}

// The version of a referenced assembly does not count, as that assembly has a digest of its own.
static void spell(Walk *self, Token token) {
    Table table = add_number(self, token_table(token));
    if (table == TABLE_TYPE)
        spell_type(self, token);
    else if (table == TABLE_METHOD || table == TABLE_FIELD)
        spell_member(self, token);
    else if (table == TABLE_ASSEMBLY_REF)
        add_name(self, token, ASSEMBLY_REF_NAME);
    else
        add_cells(self, token);
    if (table == TABLE_MEMBER_REF)
        add_token(self, helper_resolve(self->metadata, token));
}

// The user's type in whose instances the row has its part.
static Token own_type_of(const Walk *self, Token row) {
    if (token_table(row) == TABLE_METHOD && (metadata_cell(self->metadata, row, METHOD_FLAGS) & MEMBER_IS_STATIC))
        return 0;
    while (row && (token_table(row) != TABLE_TYPE || helper_is_type(self->metadata, row)))
        row = metadata_parent(self->metadata, row);
    return row;
}

static void begin(Walk *self, Token start, gboolean follows_helpers) {
    self->number++;
    self->own_type = own_type_of(self, start);
    self->follows_helpers = follows_helpers;
    self->digest = 0;
    g_array_set_size(self->tokens, 0);
}

static Digest finish(Walk *self) {
    for (guint i = 0; i < self->tokens->len; i++)
        spell(self, g_array_index(self->tokens, Token, i));
    return self->digest;
}

Digest walk_name(Walk *self, Token token) {
    begin(self, token, FALSE);
    add_token_quietly(self, token);
    return finish(self);
}

Digest walk_row(Walk *self, Token row) {
    begin(self, row, FALSE);
    add_number(self, token_table(row));
    add_cells(self, row);
    return finish(self);
}

void walk_attach(Walk *self, Token row, Digest child) {
    if (metadata_has(self->metadata, row))
        note_of(self, row)->attached = digest_number(note_of(self, row)->attached, child);
}

Digest walk_code(Walk *self, Token method, gsize prefix_bytes) {
    begin(self, method, TRUE);
    if (prefix_bytes)
        add_code(self, (Extent){body_of(self->metadata, method).code.at, prefix_bytes});
    else
        add_body(self, method);
    return finish(self);
}

const GArray *walk_tokens(const Walk *self) {
    return self->tokens;
}

gboolean walk_has_met(const Walk *self, Token token) {
    return note_of(self, token)->is_met;
}
