#include "mutate/catalog.h"

#include <string.h>

#include "base/paths.h"

enum { ID_DIGITS = 12 };

struct Catalog {
    GStringChunk *strings;
    GArray *files; // ResultFile
    GHashTable *file_numbers;
    GPtrArray *mutants, *set_aside;
    GHashTable *by_edit;
    GHashTable *ids;
    GArray *result_mutants;
    Results results;
};

static void mutant_free(Mutant *self) {
    g_array_unref(self->sites);
    g_ptr_array_unref(self->holders);
    g_free(self);
}

static guint hash_edit(gconstpointer mutant) {
    const ResultMutant *edit = &((const Mutant *)mutant)->result;
    return g_str_hash(edit->replacement) ^ (edit->start_byte * 2654435761U + edit->end_byte * 31 + edit->file);
}

static gboolean equal_edits(gconstpointer a, gconstpointer b) {
    const ResultMutant *first = &((const Mutant *)a)->result;
    const ResultMutant *second = &((const Mutant *)b)->result;
    return first->file == second->file && first->start_byte == second->start_byte &&
           first->end_byte == second->end_byte && g_str_equal(first->replacement, second->replacement);
}

Catalog *catalog_new(const char *root) {
    Catalog *self = g_new0(Catalog, 1);
    self->strings = g_string_chunk_new(1 << 16);
    self->files = g_array_new(FALSE, FALSE, sizeof(ResultFile));
    self->file_numbers = g_hash_table_new(g_str_hash, g_str_equal);
    self->mutants = g_ptr_array_new_with_free_func((GDestroyNotify)mutant_free);
    self->set_aside = g_ptr_array_new_with_free_func((GDestroyNotify)mutant_free);
    self->by_edit = g_hash_table_new(hash_edit, equal_edits);
    self->ids = g_hash_table_new(g_str_hash, g_str_equal);
    self->result_mutants = g_array_new(FALSE, FALSE, sizeof(ResultMutant));
    self->results.project_root = g_string_chunk_insert(self->strings, root);
    return self;
}

void catalog_free(Catalog *self) {
    g_array_unref(self->result_mutants);
    g_hash_table_unref(self->ids);
    g_hash_table_unref(self->by_edit);
    g_ptr_array_unref(self->mutants);
    g_ptr_array_unref(self->set_aside);
    g_hash_table_unref(self->file_numbers);
    g_array_unref(self->files);
    g_string_chunk_free(self->strings);
    g_free(self);
}

static guint file_number(Catalog *self, const Source *source) {
    g_autofree char *path = path_relative(source->path, self->results.project_root);
    gpointer number = NULL;
    if (g_hash_table_lookup_extended(self->file_numbers, path, NULL, &number))
        return GPOINTER_TO_UINT(number);
    ResultFile file = {g_string_chunk_insert(self->strings, path),
                       g_string_chunk_insert_len(self->strings, source->text, source->length)};
    g_hash_table_insert(self->file_numbers, (gpointer)file.path, GUINT_TO_POINTER(self->files->len));
    return g_array_append_val(self->files, file)->len - 1;
}

// Leaves out white space, so that an id survives reformatting.
static void add_code(GChecksum *sum, const char *text, gsize length) {
    g_autofree guchar *code = g_malloc(length + 1);
    gssize kept = 0;
    for (gsize i = 0; i < length; i++)
        if (!g_ascii_isspace(text[i]))
            code[kept++] = (guchar)text[i];
    code[kept++] = '\0';
    g_checksum_update(sum, code, kept);
}

// From the file, the enclosing members, the operator and the edit; equal edits in one member are counted off.
static const char *new_id(Catalog *self, const char *path, const Tree *tree, const Mutation *mutation,
                          GHashTable *repeats) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);
    add_code(sum, path, strlen(path));
    g_assert(mutation->node);
    for (const Node *outer = mutation->node; outer; outer = outer->parent) {
        if ((outer->flags & NODE_MEMBER) || outer->kind == VariableDeclarator)
            add_code(sum, tree->text + outer->token_start, outer->token_end - outer->token_start);
        const Node *parameters = node_is_function(outer) ? node_child_of_kind(outer, ParameterList) : NULL;
        if (parameters)
            add_code(sum, tree->text + parameters->start, parameters->end - parameters->start);
    }
    add_code(sum, mutation->operator_id, strlen(mutation->operator_id));
    add_code(sum, tree->text + mutation->node->start, mutation->node->end - mutation->node->start);
    add_code(sum, mutation->replacement, strlen(mutation->replacement));

    const char *edit = g_checksum_get_string(sum);
    for (guint repeat = GPOINTER_TO_UINT(g_hash_table_lookup(repeats, edit));; repeat++) {
        g_autofree char *counted = g_strdup_printf("%s %u", edit, repeat);
        g_autofree char *id = g_compute_checksum_for_string(G_CHECKSUM_SHA1, counted, -1);
        id[ID_DIGITS] = '\0';
        if (!g_hash_table_contains(self->ids, id)) {
            char *kept = g_string_chunk_insert(self->strings, id);
            g_hash_table_add(self->ids, kept);
            g_hash_table_insert(repeats, g_strdup(edit), GUINT_TO_POINTER(repeat + 1));
            return kept;
        }
    }
}

// Moves a position from one offset to a later one.
static Position advance(Position position, const char *from, const char *to) {
    for (; from < to; from++) {
        if (*from == '\n')
            position = (Position){position.line + 1, 1};
        else if ((*from & 0xc0) != 0x80)
            position.column += (guchar)*from >= 0xf0 ? 2 : 1;
    }
    return position;
}

// The name of the member whose whole body the mutation removes, or NULL.
static const char *body_of(Catalog *self, const Tree *tree, const Mutation *mutation) {
    const Node *body = mutation->node;
    if (g_str_equal(mutation->operator_id, "statement") && node_child_count(body->parent) == 1)
        body = body->parent;
    else if (!g_str_equal(mutation->operator_id, "block"))
        return NULL;
    if (body->kind != Block || !node_is_function(body->parent) || node_is_lambda(body->parent))
        return NULL;
    const Node *named = body->parent;
    while (!(named->flags & NODE_MEMBER) && named->kind != LocalFunctionStatement)
        named = named->parent;
    return g_string_chunk_insert_len(self->strings, tree->text + named->token_start,
                                     named->token_end - named->token_start);
}

static Digest digest_node(Digest digest, const Tree *tree, const Node *node) {
    return digest_bytes(digest, tree->text + node->start, node->end - node->start);
}

static Digest digest_usings(const Tree *tree) {
    Digest digest = 0;
    for (const Node *node = tree->nodes + 1; node < tree->nodes + tree->node_count;
         node = node->flags & NODE_MEMBER ? node + 1 : node->after)
        digest = node->kind == UsingDirective ? digest_node(digest, tree, node) : digest;
    return digest;
}

GPtrArray *catalog_add(Catalog *self, const Source *source, const GPtrArray *mutations) {
    GPtrArray *mutants = g_ptr_array_sized_new(mutations->len);
    g_autoptr(GHashTable) repeats = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint file = mutations->len ? file_number(self, source) : 0;
    Position position = {1, 1};
    const char *text = source->text;
    const char *reached = text;
    const Node *unit = NULL;
    guint unit_number = 0;
    Digest usings = digest_usings(source->tree), around = 0;
    for (guint i = 0; i < mutations->len; i++) {
        const Mutation *mutation = mutations->pdata[i];
        const Node *node = mutation->node;
        if (mutation->is_left_out) {
            new_id(self, g_array_index(self->files, ResultFile, file).path, source->tree, mutation, repeats);
            continue;
        }
        position = advance(position, reached, text + node->start);
        reached = text + node->start;
        if (!unit || node_unit(node) != unit) {
            unit = node_unit(node);
            unit_number = self->mutants->len;
            around = digest_node(usings, source->tree, unit);
        }

        Mutant edit = {
            .result = {
                .file = file, .start_byte = node->start, .end_byte = node->end, .replacement = mutation->replacement}};
        Mutant *mutant = g_hash_table_lookup(self->by_edit, &edit);
        if (!mutant) {
            mutant = g_memdup2(&edit, sizeof edit);
            mutant->number = self->mutants->len + 1;
            mutant->unit = unit_number;
            mutant->unit_start = unit->start;
            mutant->unit_end = unit->end;
            mutant->context = digest_text(digest_number(around, node->start - unit->start), mutation->replacement);
            mutant->sites = g_array_new(FALSE, FALSE, sizeof(guint));
            mutant->holders = g_ptr_array_new();
            ResultMutant *result = &mutant->result;
            result->id =
                new_id(self, g_array_index(self->files, ResultFile, file).path, source->tree, mutation, repeats);
            result->start = position;
            result->end = advance(position, reached, text + node->end);
            result->operator_id = mutation->operator_id;
            result->name = g_string_chunk_insert_const(self->strings, mutation->name);
            result->change = g_string_chunk_insert(self->strings, mutation->change);
            result->replacement = g_string_chunk_insert(self->strings, mutation->replacement);
            result->killer = NO_TEST;
            result->body_of = body_of(self, source->tree, mutation);
            g_ptr_array_add(self->mutants, mutant);
            g_hash_table_add(self->by_edit, mutant);
        }
        g_ptr_array_add(mutants, mutant);
    }
    return mutants;
}

const char *catalog_keep(Catalog *self, const char *text) {
    return text ? g_string_chunk_insert_const(self->strings, text) : NULL;
}

void catalog_settle(Catalog *self, Mutant *mutant, Status status, const char *reason) {
    if (mutant->result.status == STATUS_PENDING || status == STATUS_COMPILE_ERROR) {
        mutant->result.status = status;
        mutant->result.reason = catalog_keep(self, reason);
    }
}

static gint compare_places(gconstpointer a, gconstpointer b, gpointer files) {
    const ResultMutant *first = &(*(const Mutant *const *)a)->result;
    const ResultMutant *second = &(*(const Mutant *const *)b)->result;
    if (first->file != second->file)
        return strcmp(((const ResultFile *)files)[first->file].path, ((const ResultFile *)files)[second->file].path);
    return (first->start_byte > second->start_byte) - (first->start_byte < second->start_byte);
}

void catalog_close(Catalog *self) {
    g_ptr_array_sort_with_data(self->mutants, compare_places, self->files->data);
    for (guint i = 0; i < self->mutants->len; i++)
        ((Mutant *)self->mutants->pdata[i])->index = i;
}

void catalog_narrow(Catalog *self, const gboolean *is_kept) {
    gsize count = 0;
    g_autofree Mutant **all = (Mutant **)g_ptr_array_steal(self->mutants, &count);
    for (gsize i = 0; i < count; i++) {
        all[i]->index = is_kept[i] ? self->mutants->len : G_MAXUINT;
        g_ptr_array_add(is_kept[i] ? self->mutants : self->set_aside, all[i]);
    }
}

GPtrArray *catalog_mutants(const Catalog *self) {
    return self->mutants;
}

char *catalog_edited_source(const Catalog *self, const Mutant *mutant, char **path) {
    const ResultMutant *edit = &mutant->result;
    const ResultFile *file = &g_array_index(self->files, ResultFile, edit->file);
    *path = g_canonicalize_filename(file->path, self->results.project_root);
    return g_strdup_printf("%.*s%s%s", (int)edit->start_byte, file->source, edit->replacement,
                           file->source + edit->end_byte);
}

const Results *catalog_results(Catalog *self) {
    g_array_set_size(self->result_mutants, 0);
    for (guint i = 0; i < self->mutants->len; i++)
        g_array_append_val(self->result_mutants, ((Mutant *)self->mutants->pdata[i])->result);
    self->results.files = (const ResultFile *)self->files->data;
    self->results.file_count = self->files->len;
    self->results.mutants = (const ResultMutant *)self->result_mutants->data;
    self->results.mutant_count = self->result_mutants->len;
    return &self->results;
}
