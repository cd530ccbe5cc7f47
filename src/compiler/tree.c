// Decodes what dotnet/Allele.FlatTree/TreeWriter.cs writes: four lists, of 32-bit numbers but for the first.
//
//   strings     byte strings; number 0 is empty
//   types       name, TypeKind, SpecialType, element, roles; they are numbered from 1, and 0 is no type
//   nodes       kind, parent, start, end, token start, token end, flags, type, converted type, symbol, value
//   directives  kind, start
#include "compiler/tree.h"

enum { NUMBER_BYTES = 4, TYPE_BYTES = 5 * 4, NODE_BYTES = 11 * 4, DIRECTIVE_BYTES = 2 * 4 };

typedef struct {
    Reader bytes;
    Tree *tree;
    GPtrArray *strings;
    Kind *kinds; // by string number; KIND_COUNT until it is looked up
    guint type_count;
} Decoder;

static const char *read_string(Decoder *self) {
    return self->strings->pdata[reader_below(&self->bytes, self->strings->len)];
}

static const Type *read_type(Decoder *self) {
    return &self->tree->types[reader_below(&self->bytes, self->type_count)];
}

static Kind read_kind(Decoder *self) {
    guint number = reader_below(&self->bytes, self->strings->len);
    if (self->kinds[number] == KIND_COUNT)
        self->kinds[number] = kind_from_name(self->strings->pdata[number]);
    return self->kinds[number];
}

static guint read_offset(Decoder *self) {
    return reader_below(&self->bytes, self->tree->text_length + 1);
}

static TypeClass classify(const char *kind, const char *special) {
    static const struct {
        const char *name;
        TypeClass class;
    } classes[] = {
        {"System_Void", TYPE_VOID},
        {"System_Boolean", TYPE_BOOL},
        {"System_Char", TYPE_CHAR},
        {"System_SByte", TYPE_INTEGER},
        {"System_Byte", TYPE_INTEGER},
        {"System_Int16", TYPE_INTEGER},
        {"System_UInt16", TYPE_INTEGER},
        {"System_Int32", TYPE_INTEGER},
        {"System_UInt32", TYPE_INTEGER},
        {"System_Int64", TYPE_INTEGER},
        {"System_UInt64", TYPE_INTEGER},
        {"System_IntPtr", TYPE_INTEGER},
        {"System_UIntPtr", TYPE_INTEGER},
        {"System_Single", TYPE_REAL},
        {"System_Double", TYPE_REAL},
        {"System_Decimal", TYPE_REAL},
        {"System_String", TYPE_STRING},
        {"System_Object", TYPE_OBJECT},
        {"System_Nullable_T", TYPE_NULLABLE},
        {"Enum", TYPE_ENUM},
        {"Struct", TYPE_STRUCT},
        {"Structure", TYPE_STRUCT},
        {"Dynamic", TYPE_DYNAMIC},
        {"Delegate", TYPE_DELEGATE},
        {"Pointer", TYPE_POINTER},
        {"FunctionPointer", TYPE_POINTER},
        {"TypeParameter", TYPE_PARAMETER},
        {"Error", TYPE_NONE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(classes); i++)
        if (g_str_equal(classes[i].name, special) || g_str_equal(classes[i].name, kind))
            return classes[i].class;
    return TYPE_REFERENCE;
}

static void read_strings(Decoder *self) {
    for (guint count = reader_count(&self->bytes, NUMBER_BYTES); count > 0; count--) {
        Reader text = reader_bytes(&self->bytes);
        g_ptr_array_add(self->strings,
                        g_string_chunk_insert_len(self->tree->strings, (const char *)text.at, (gssize)text.left));
    }
    g_ptr_array_add(self->strings, ""); // keeps number 0 valid in a broken message
    self->kinds = g_new(Kind, self->strings->len);
    for (guint i = 0; i < self->strings->len; i++)
        self->kinds[i] = KIND_COUNT;
}

static void read_types(Decoder *self) {
    guint count = reader_count(&self->bytes, TYPE_BYTES);
    Type *types = self->tree->types = g_new(Type, count + 1);
    types[0] = (Type){.name = "", .element = types, .roles = ""};
    for (self->type_count = 1; self->type_count <= count; self->type_count++) {
        Type *type = &types[self->type_count];
        type->name = read_string(self);
        const char *kind = read_string(self);
        type->class = classify(kind, read_string(self));
        type->element = read_type(self);
        type->roles = read_string(self);
    }
}

static void read_nodes(Decoder *self) {
    guint count = self->tree->node_count = reader_count(&self->bytes, NODE_BYTES);
    Node *nodes = self->tree->nodes = g_new0(Node, count);
    self->bytes.broken |= count == 0;
    for (guint i = 0; i < count && !self->bytes.broken; i++) {
        Node *node = &nodes[i];
        node->kind = read_kind(self);
        const Node *parent = &nodes[reader_below(&self->bytes, MAX(i, 1))];
        node->parent = i ? parent : NULL;
        node->start = read_offset(self);
        node->end = read_offset(self);
        node->token_start = read_offset(self);
        node->token_end = read_offset(self);
        node->flags = reader_number(&self->bytes);
        if (node->flags & NODE_PASSES_LINE)
            self->tree->lines_matter_until = MAX(self->tree->lines_matter_until, node->end);
        node->type = read_type(self);
        node->converted = read_type(self);
        node->symbol = read_string(self);
        node->value = read_string(self);
        node->after = nodes + count;

        // In document order, a node ends every subtree between its predecessor and its parent.
        const Node *ended = i ? node - 1 : parent;
        for (; ended && ended != parent; ended = ended->parent) {
            nodes[ended - nodes].after = node;
            self->bytes.broken |= ended->end > node->start;
        }
        self->bytes.broken |= node->start < parent->start || node->end > parent->end;
        self->bytes.broken |= !ended || node->start > node->token_start || node->token_start > node->token_end ||
                              node->token_end > node->end;
    }
}

static void read_directives(Decoder *self) {
    Tree *tree = self->tree;
    tree->directive_count = reader_count(&self->bytes, DIRECTIVE_BYTES);
    tree->directives = g_new(Directive, tree->directive_count);
    for (guint i = 0; i < tree->directive_count; i++) {
        tree->directives[i].kind = read_kind(self);
        tree->directives[i].start = read_offset(self);
    }
}

// The compiler has no operation for parentheses or `!`, so they take the facts of what they hold.
static void type_wrappers(Tree *self) {
    for (Node *node = self->nodes + self->node_count - 1; node > self->nodes; node--) {
        Node *outer = node - 1;
        if (node->parent == outer &&
            (outer->kind == ParenthesizedExpression || outer->kind == SuppressNullableWarningExpression)) {
            outer->type = node->type;
            outer->converted = node->converted;
            outer->value = node->value;
            outer->flags |= node->flags & (NODE_CONSTANT | NODE_MAYBE_NULL | NODE_DISCARDED);
        }
    }
}

Tree *tree_decode(Reader bytes, const char *text, guint text_length) {
    g_autoptr(Tree) self = g_new0(Tree, 1);
    self->text = text;
    self->text_length = text_length;
    self->strings = g_string_chunk_new(4096);

    g_autoptr(GPtrArray) strings = g_ptr_array_new();
    Decoder decoder = {.bytes = bytes, .tree = self, .strings = strings};
    read_strings(&decoder);
    read_types(&decoder);
    read_nodes(&decoder);
    read_directives(&decoder);
    g_free(decoder.kinds);
    if (decoder.bytes.broken || decoder.bytes.left)
        return NULL;
    type_wrappers(self);
    return g_steal_pointer(&self);
}

void tree_free(Tree *self) {
    g_free(self->nodes);
    g_free(self->directives);
    g_free(self->types);
    g_string_chunk_free(self->strings);
    g_free(self);
}
