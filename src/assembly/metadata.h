// The tables and heaps of an assembly, as in ECMA-335, partition II, sections 22 and 24. A row that does not exist has
// cells of zero.
#pragma once

#include "assembly/image.h"

// clang-format off
typedef enum {
    TABLE_MODULE = 0x00, TABLE_TYPE_REF = 0x01, TABLE_TYPE = 0x02, TABLE_FIELD = 0x04, TABLE_METHOD = 0x06,
    TABLE_PARAMETER = 0x08, TABLE_INTERFACE = 0x09, TABLE_MEMBER_REF = 0x0A, TABLE_CONSTANT = 0x0B,
    TABLE_ATTRIBUTE = 0x0C, TABLE_MARSHAL = 0x0D, TABLE_SECURITY = 0x0E, TABLE_CLASS_LAYOUT = 0x0F,
    TABLE_FIELD_LAYOUT = 0x10, TABLE_SIGNATURE = 0x11, TABLE_EVENT_MAP = 0x12, TABLE_EVENT = 0x14,
    TABLE_PROPERTY_MAP = 0x15, TABLE_PROPERTY = 0x17, TABLE_SEMANTICS = 0x18, TABLE_OVERRIDE = 0x19,
    TABLE_MODULE_REF = 0x1A, TABLE_TYPE_SPEC = 0x1B, TABLE_IMPORT = 0x1C, TABLE_FIELD_DATA = 0x1D,
    TABLE_ASSEMBLY = 0x20, TABLE_ASSEMBLY_REF = 0x23, TABLE_FILE = 0x26, TABLE_EXPORT = 0x27, TABLE_RESOURCE = 0x28,
    TABLE_NESTING = 0x29, TABLE_TYPE_PARAMETER = 0x2A, TABLE_METHOD_SPEC = 0x2B, TABLE_CONSTRAINT = 0x2C,
    TABLE_COUNT
} Table;

// The columns that are read by name.
enum {
    TYPE_FLAGS = 0, TYPE_REF_SCOPE = 0,
    TYPE_NAME = 1, TYPE_NAMESPACE = 2, TYPE_BASE = 3, TYPE_FIELDS = 4, TYPE_METHODS = 5, // the first two also of a reference
    FIELD_FLAGS = 0, FIELD_NAME = 1, FIELD_SIGNATURE = 2,
    METHOD_ADDRESS = 0, METHOD_FLAGS = 2, METHOD_NAME = 3, METHOD_SIGNATURE = 4,
    MEMBER_REF_OWNER = 0, MEMBER_REF_NAME = 1,
    ATTRIBUTE_CONSTRUCTOR = 1, ATTRIBUTE_VALUE = 2,
    ASSEMBLY_REF_NAME = 6,
};
// clang-format on

// In TYPE_FLAGS, FIELD_FLAGS and METHOD_FLAGS.
enum { TYPE_HAS_LAYOUT = 0x18, MEMBER_ACCESS = 0x7, MEMBER_IS_PRIVATE = 0x1, MEMBER_IS_STATIC = 0x10 };
enum { FIELD_IS_CONSTANT = 0x40, METHOD_IS_VIRTUAL = 0x40, METHOD_IS_SPECIAL = 0x800 };

typedef enum {
    CELL_NONE, // past the last column
    CELL_NUMBER,
    CELL_PLACE, // an address, the module's id or the start of a list, which any other change may move
    CELL_STRING,
    CELL_BLOB,
    CELL_SIGNATURE, // a blob that holds tokens
    CELL_TOKEN,
    CELL_PARENT, // the token of the row that this one belongs to
} CellKind;

// A table in the high byte, and a row from 1. A nil token has row 0.
typedef guint32 Token;

#define token_of(table, row) ((Token)(table) << 24 | (row))
#define token_table(token) ((token) >> 24)
#define token_row(token) ((token)&0xFFFFFF)

typedef struct Metadata Metadata;

// NULL if these are not the tables of a compiled assembly.
Metadata *metadata_new(const Image *image);
void metadata_free(Metadata *self);

const Image *metadata_image(const Metadata *self);
guint32 metadata_rows(const Metadata *self, Table table);
gboolean metadata_has(const Metadata *self, Token token);

CellKind metadata_kind(Table table, guint column);

// A coded index comes as a Token.
guint32 metadata_cell(const Metadata *self, Token row, guint column);
const char *metadata_string(const Metadata *self, Token row, guint column);
Extent metadata_blob(const Metadata *self, Token row, guint column);

// Of a type or a reference to one, without its namespace. Empty for any other row.
const char *metadata_type_name(const Metadata *self, Token type);

// The UTF-16 text behind the operand of `ldstr`.
Extent metadata_literal(const Metadata *self, guint32 operand);

// The row that lists this one or that it is about; for a nested type, the one around it. 0 if there is none.
Token metadata_parent(const Metadata *self, Token token);

// The tokens from `*first` up to `*end` that a column such as TYPE_METHODS lists.
void metadata_list(const Metadata *self, Token row, guint column, Token *first, Token *end);

// Each reads from the start of a blob, and shortens it.
guint32 metadata_take_byte(const Metadata *self, Extent *blob);
guint32 metadata_take_number(const Metadata *self, Extent *blob);
Token metadata_take_type(const Metadata *self, Extent *blob);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Metadata, metadata_free)
