#include "assembly/contents.h"

#include <string.h>

#include "assembly/body.h"
#include "assembly/helpers.h"
#include "assembly/reflection.h"
#include "assembly/walk.h"
#include "base/words.h"

#define VERSION_ATTRIBUTES "AssemblyInformationalVersionAttribute AssemblyFileVersionAttribute"
// Nerdbank.GitVersioning and GitVersion write these.
#define VERSION_CLASSES "ThisAssembly GitVersionInformation"
#define RUNTIME_TYPE "__Allele"

typedef struct {
    const Metadata *metadata;
    Walk *walk;
    Contents *contents;
    const GPtrArray *own;
    GHashTable *marked;   // tokens
    Digest *nullability;  // by the row of a type
    gboolean *is_covered; // by the row of a method: its code is in some digest
} Reading;

static const char *name_of_method(const Metadata *metadata, Token method) {
    return metadata_string(metadata, method, token_table(method) == TABLE_METHOD ? METHOD_NAME : MEMBER_REF_NAME);
}

static Token owner_of(const Metadata *metadata, Token method) {
    return token_table(method) == TABLE_MEMBER_REF ? metadata_cell(metadata, method, MEMBER_REF_OWNER)
                                                   : metadata_parent(metadata, method);
}

static const char *name_of_base(const Metadata *metadata, Token type) {
    return metadata_type_name(metadata, metadata_cell(metadata, type, TYPE_BASE));
}

static gboolean is_marked(const Reading *self, Token row) {
    return g_hash_table_contains(self->marked, GUINT_TO_POINTER(row));
}

static void mark(const Reading *self, Token row) {
    for (; row; row = token_table(row) == TABLE_TYPE ? 0 : metadata_parent(self->metadata, row))
        g_hash_table_add(self->marked, GUINT_TO_POINTER(row));
}

static void declare(const Reading *self, Token row, guint name_column, Digest digest) {
    Declaration declaration = {g_strdup(metadata_string(self->metadata, row, name_column)),
                               digest_number(digest, walk_name(self->walk, row))};
    g_array_append_val(self->contents->declarations, declaration);
}

// The runtime compares structs by their fields, and spells the values of enums by theirs.
static gboolean is_loose_field(const Reading *self, Token field) {
    Token type = metadata_parent(self->metadata, field);
    const char *base = name_of_base(self->metadata, type);
    guint32 flags = metadata_cell(self->metadata, field, FIELD_FLAGS);
    gboolean is_plain_class =
        !g_str_equal(base, "ValueType") && !(metadata_cell(self->metadata, type, TYPE_FLAGS) & TYPE_HAS_LAYOUT);
    return !is_marked(self, field) && !g_str_equal(base, "Enum") &&
           ((flags & FIELD_IS_CONSTANT) || ((flags & MEMBER_ACCESS) == MEMBER_IS_PRIVATE && is_plain_class));
}

static gboolean is_helper(const Metadata *metadata, Token method) {
    return helper_is_named_method(metadata, method) || helper_is_type(metadata, metadata_parent(metadata, method));
}

// The compiler moves these attributes between a type and its methods as members come and go. FALSE for a helper's.
static gboolean add_nullability(const Reading *self, Token row, Digest attribute) {
    Token type = row;
    for (; type && token_table(type) != TABLE_TYPE; type = metadata_parent(self->metadata, type))
        if (token_table(type) == TABLE_METHOD && is_helper(self->metadata, type))
            return FALSE;
    if (!metadata_has(self->metadata, type) || helper_is_type(self->metadata, type))
        return FALSE;
    Digest *digest = &self->nullability[token_row(type)];
    *digest = digest_number(digest_number(*digest, walk_name(self->walk, row)), attribute);
    return TRUE;
}

// The value of a state machine's attribute is only the numbered name of a helper.
static void attach_attribute(const Reading *self, Token row) {
    Token type = owner_of(self->metadata, metadata_cell(self->metadata, row, ATTRIBUTE_CONSTRUCTOR));
    const char *name = metadata_type_name(self->metadata, type);
    Token target = metadata_parent(self->metadata, row);
    if (reflection_is_marker(self->metadata, type))
        mark(self, target);
    self->contents->invites_reflection |= reflection_is_invited_by(self->metadata, type, self->own);
    Digest digest =
        words_contain("AsyncStateMachineAttribute IteratorStateMachineAttribute AsyncIteratorStateMachineAttribute",
                      name)
            ? digest_text(0, name)
            : walk_row(self->walk, row);
    if (words_contain(VERSION_ATTRIBUTES, name))
        self->contents->version = digest_number(self->contents->version, digest);
    else if (!words_contain("NullableAttribute NullableContextAttribute", name) ||
             !add_nullability(self, target, digest))
        walk_attach(self->walk, target, digest);
}

// A helper's fields count where they are used, since one type holds those of many members.
static void attach_rows(const Reading *self) {
    static const Table children_first[] = {
        TABLE_CONSTANT,  TABLE_MARSHAL,  TABLE_SECURITY,     TABLE_CLASS_LAYOUT,   TABLE_FIELD_LAYOUT, TABLE_IMPORT,
        TABLE_SEMANTICS, TABLE_OVERRIDE, TABLE_CONSTRAINT,   TABLE_TYPE_PARAMETER, TABLE_INTERFACE,    TABLE_PARAMETER,
        TABLE_PROPERTY,  TABLE_EVENT,    TABLE_PROPERTY_MAP, TABLE_EVENT_MAP,      TABLE_FIELD};
    for (Token row = token_of(TABLE_ATTRIBUTE, 1); metadata_has(self->metadata, row); row++)
        attach_attribute(self, row);
    for (gsize i = 0; i < G_N_ELEMENTS(children_first); i++) {
        for (Token row = token_of(children_first[i], 1); metadata_has(self->metadata, row); row++) {
            Token parent = metadata_parent(self->metadata, row);
            if (children_first[i] != TABLE_FIELD ||
                !(helper_is_type(self->metadata, parent) || is_loose_field(self, row)))
                walk_attach(self->walk, parent, walk_row(self->walk, row));
        }
    }
}

// Adds the sites of a body: the last constant before each call of the runtime.
// Returns the bytes up to the end of its last call of a constructor.
static gsize scan_calls(const Metadata *metadata, Token method, GArray **sites) {
    Extent code = body_of(metadata, method).code;
    gsize whole = code.size, prologue = 0;
    for (gint64 constant = -1; code.size > 0;) {
        Instruction instruction = body_take_instruction(metadata_image(metadata), &code);
        const char *callee = instruction.opcode == OPCODE_CALL ? name_of_method(metadata, instruction.token) : "";
        if (g_str_equal(callee, ".ctor"))
            prologue = whole - code.size;
        if (constant >= 0 && g_str_equal(callee, "At") &&
            g_str_equal(metadata_type_name(metadata, owner_of(metadata, instruction.token)), RUNTIME_TYPE)) {
            *sites = *sites ? *sites : g_array_new(FALSE, FALSE, sizeof(guint));
            g_array_append_vals(*sites, &(guint){(guint)constant}, 1);
        }
        constant = *callee ? -1 : instruction.constant >= 0 ? instruction.constant : constant;
    }
    return prologue;
}

static void read_method(const Reading *self, Token token) {
    const Metadata *metadata = self->metadata;
    guint32 flags = metadata_cell(metadata, token, METHOD_FLAGS);
    CompiledMethod method = {.name = g_strdup(name_of_method(metadata, token)),
                             .key = walk_name(self->walk, token),
                             .is_static = (flags & MEMBER_IS_STATIC) != 0,
                             .is_loose = !(flags & (METHOD_IS_VIRTUAL | METHOD_IS_SPECIAL)) && !is_marked(self, token),
                             .is_marked = is_marked(self, token)};
    method.declaration = walk_row(self->walk, token);
    if (method.is_loose)
        declare(self, token, METHOD_NAME, method.declaration);
    method.code = walk_code(self->walk, token, 0);
    gsize prologue_bytes = scan_calls(metadata, token, &method.sites);
    self->is_covered[token_row(token)] = TRUE;
    const GArray *met = walk_tokens(self->walk);
    for (guint i = 0; i < met->len; i++) {
        Token other = g_array_index(met, Token, i);
        method.reads_version |= words_contain(VERSION_ATTRIBUTES " " VERSION_CLASSES " FileVersionInfo",
                                              metadata_type_name(metadata, other));
        method.reflects |= reflection_may_come_with(metadata, other, self->own);
        if (token_table(other) == TABLE_METHOD && is_helper(metadata, other)) {
            self->is_covered[token_row(other)] = TRUE;
            scan_calls(metadata, other, &method.sites);
        }
    }
    // Nothing marks the end of a struct's initializers.
    gboolean is_of_struct = g_str_equal(name_of_base(metadata, metadata_parent(metadata, token)), "ValueType");
    if (g_str_equal(method.name, ".ctor"))
        method.prologue = walk_code(self->walk, token, is_of_struct ? 0 : prologue_bytes);
    g_array_append_val(self->contents->methods, method);
}

static char *full_name(const Metadata *metadata, Token type) {
    GString *name = g_string_new(NULL);
    for (; type; type = metadata_parent(metadata, type)) {
        const char *space = metadata_string(metadata, type, TYPE_NAMESPACE);
        g_string_prepend(g_string_prepend(name, name->len ? "+" : ""), metadata_type_name(metadata, type));
        g_string_prepend(g_string_prepend(name, *space ? "." : ""), space);
    }
    return g_string_free(name, FALSE);
}

static Digest read_loose_fields(const Reading *self, Token type) {
    Digest all = 0;
    Token field = 0, end = 0;
    for (metadata_list(self->metadata, type, TYPE_FIELDS, &field, &end); field < end; field++) {
        if (!is_loose_field(self, field))
            continue;
        Digest digest = walk_row(self->walk, field);
        declare(self, field, FIELD_NAME, digest);
        all = digest_number(all, digest);
    }
    return all;
}

// Its constants show where they are used. Its static constructor sets the date of the commit.
static void read_version_class(const Reading *self, Token type) {
    self->contents->version = digest_number(self->contents->version, read_loose_fields(self, type));
    Token method = 0, end = 0;
    for (metadata_list(self->metadata, type, TYPE_METHODS, &method, &end); method < end; method++) {
        self->contents->version = digest_number(self->contents->version, walk_code(self->walk, method, 0));
        self->is_covered[token_row(method)] = TRUE;
    }
}

// The arrays of tokens grow as those of the contents do.
static void read_type(const Reading *self, Token token, GArray *type_tokens, GArray *method_tokens) {
    CompiledType type = {full_name(self->metadata, token), walk_row(self->walk, token),
                         .nullability = self->nullability[token_row(token)],
                         .first_method = self->contents->methods->len, .is_marked = is_marked(self, token)};
    type.loose_fields = read_loose_fields(self, token);
    declare(self, token, TYPE_NAME, 0);
    Token method = 0, end = 0;
    for (metadata_list(self->metadata, token, TYPE_METHODS, &method, &end); method < end; method++) {
        if (helper_is_named_method(self->metadata, method))
            continue;
        read_method(self, method);
        g_array_append_val(method_tokens, method);
        type.method_count++;
    }
    g_array_append_val(self->contents->types, type);
    g_array_append_val(type_tokens, token);
}

// An attribute holds a type as its name, after a byte with the length.
static void mark_types_in_attributes(const Reading *self) {
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < self->contents->types->len; i++) {
        CompiledType *type = &g_array_index(self->contents->types, CompiledType, i);
        g_hash_table_insert(by_name, type->name, type);
    }
    for (Token row = token_of(TABLE_ATTRIBUTE, 1); metadata_has(self->metadata, row); row++) {
        for (Extent value = metadata_blob(self->metadata, row, ATTRIBUTE_VALUE); value.size > 0;) {
            char name[G_MAXUINT8 + 1];
            gsize length = metadata_take_byte(self->metadata, &value);
            if (length == 0 || length > value.size)
                continue;
            memcpy(name, metadata_image(self->metadata)->bytes + value.at, length);
            name[length] = '\0';
            CompiledType *type = g_hash_table_lookup(by_name, name);
            if (type)
                type->is_mentioned = TRUE;
        }
    }
}

static void read_types(const Reading *self) {
    g_autoptr(GArray) types = g_array_new(FALSE, FALSE, sizeof(Token));
    g_autoptr(GArray) methods = g_array_new(FALSE, FALSE, sizeof(Token));
    for (Token type = token_of(TABLE_TYPE, 1); metadata_has(self->metadata, type); type++)
        if (words_contain(VERSION_CLASSES, metadata_type_name(self->metadata, type)))
            read_version_class(self, type);
        else if (!helper_is_type(self->metadata, type))
            read_type(self, type, types, methods);
    for (guint i = 0; i < types->len; i++)
        g_array_index(self->contents->types, CompiledType, i).is_mentioned =
            walk_has_met(self->walk, g_array_index(types, Token, i));
    for (guint i = 0; i < methods->len; i++)
        g_array_index(self->contents->methods, CompiledMethod, i).is_called =
            walk_has_met(self->walk, g_array_index(methods, Token, i)) ||
            (metadata_cell(self->metadata, g_array_index(methods, Token, i), METHOD_FLAGS) & METHOD_IS_VIRTUAL);
    mark_types_in_attributes(self);
}

// With any helper that no member was seen to use.
static Digest digest_rest(const Reading *self) {
    static const Table tables[] = {TABLE_MODULE, TABLE_ASSEMBLY, TABLE_FILE, TABLE_EXPORT, TABLE_RESOURCE};
    const Image *image = metadata_image(self->metadata);
    Extent resources = image_resources(image);
    Digest rest = digest_bytes(0, image->bytes + resources.at, resources.size);
    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++)
        for (Token row = token_of(tables[i], 1); metadata_has(self->metadata, row); row++)
            rest = digest_number(rest, walk_row(self->walk, row));
    for (Token method = token_of(TABLE_METHOD, 1); metadata_has(self->metadata, method); method++)
        if (!self->is_covered[token_row(method)])
            rest = digest_number(rest, walk_code(self->walk, method, 0));
    return rest;
}

static void type_clear(gpointer type) {
    g_free(((CompiledType *)type)->name);
}

static void method_clear(gpointer method) {
    g_free(((CompiledMethod *)method)->name);
    g_clear_pointer(&((CompiledMethod *)method)->sites, g_array_unref);
}

static void declaration_clear(gpointer declaration) {
    g_free(((Declaration *)declaration)->name);
}

Contents *contents_new(const guint8 *bytes, gsize size, const char *place, const GPtrArray *own) {
    Image image = image_of(bytes, size);
    g_autoptr(Metadata) metadata = metadata_new(&image);
    if (!metadata)
        return NULL;
    Contents *self = g_new0(Contents, 1);
    self->types = g_array_new(FALSE, FALSE, sizeof(CompiledType));
    self->methods = g_array_new(FALSE, FALSE, sizeof(CompiledMethod));
    self->declarations = g_array_new(FALSE, FALSE, sizeof(Declaration));
    g_array_set_clear_func(self->declarations, declaration_clear);
    g_array_set_clear_func(self->types, type_clear);
    g_array_set_clear_func(self->methods, method_clear);
    g_autoptr(Walk) walk = walk_new(metadata, place);
    g_autofree gboolean *is_covered = g_new0(gboolean, metadata_rows(metadata, TABLE_METHOD) + 1);
    g_autoptr(GHashTable) marked = g_hash_table_new(NULL, NULL);
    g_autofree Digest *nullability = g_new0(Digest, metadata_rows(metadata, TABLE_TYPE) + 1);
    Reading reading = {metadata, walk, self, own, marked, nullability, is_covered};
    attach_rows(&reading);
    read_types(&reading);
    self->rest = digest_rest(&reading);
    return self;
}

void contents_free(Contents *self) {
    g_array_unref(self->types);
    g_array_unref(self->methods);
    g_array_unref(self->declarations);
    g_free(self);
}
