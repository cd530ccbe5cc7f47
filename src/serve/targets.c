#include "serve/targets.h"

#include <string.h>

#include "base/paths.h"
#include "platform/files.h"
#include "serve/rpc.h"

enum { LONGEST_PATH = 4096 };

typedef struct {
    Position start, end;
} Range;

struct Targets {
    GHashTable *places;  // arrays of Ranges, by path without links; NULL for all files
    GHashTable *sources; // the same by the compiler's path, with NULL for a whole file
    GHashTable *ids;     // NULL unless the request names mutants
};

// The VS Code extension gives some paths from its workspace, which may lie above the server's folder.
static char *locate(const char *path, const char *folder) {
    for (g_autofree char *base = g_strdup(folder);;) {
        g_autofree char *absolute = g_canonicalize_filename(path, base);
        if (g_file_test(absolute, G_FILE_TEST_EXISTS))
            return files_resolve(absolute);
        g_autofree char *child = base;
        base = g_path_get_dirname(child);
        if (g_str_equal(base, child) || g_path_is_absolute(path))
            return NULL;
    }
}

// The protocol says to pass over what does not exist.
static void add_place(Targets *self, const char *path, const char *folder, Range range) {
    g_autofree char *place = strlen(path) < LONGEST_PATH ? locate(path, folder) : NULL;
    if (!place)
        return;
    if (!g_hash_table_contains(self->places, place))
        g_hash_table_insert(self->places, g_strdup(place), g_array_new(FALSE, FALSE, sizeof(Range)));
    g_array_append_val(g_hash_table_lookup(self->places, place), range);
}

static gboolean read_number(json_object *position, const char *key, guint *number) {
    json_object *value = json_object_object_get(position, key);
    *number = (guint)CLAMP(json_object_get_int64(value), 0, G_MAXUINT);
    return json_object_is_type(value, json_type_int) || json_object_is_type(value, json_type_double);
}

static gboolean read_position(json_object *range, const char *key, Position *position) {
    json_object *value = json_object_object_get(range, key);
    return read_number(value, "line", &position->line) && read_number(value, "column", &position->column);
}

static const Range whole_file = {{0, 0}, {G_MAXUINT, G_MAXUINT}};

static gboolean read_files(Targets *self, json_object *files, const char *folder, GError **error) {
    if (!json_object_is_type(files, json_type_array))
        return rpc_refuse(error, "files", "an array");
    for (gsize i = 0; i < json_object_array_length(files); i++) {
        json_object *item = json_object_array_get_idx(files, i), *given = json_object_object_get(item, "range");
        json_object *path = json_typed(item, "path", json_type_string);
        Range range = whole_file;
        if (!path)
            return rpc_refuse(error, "path", "a string, in each of the files");
        if (given && !(read_position(given, "start", &range.start) && read_position(given, "end", &range.end)))
            return rpc_refuse(error, "range", "a start and an end, each with a line and a column");
        add_place(self, json_object_get_string(path), folder, range);
    }
    return TRUE;
}

static gboolean read_mutants(Targets *self, json_object *files, const char *folder, GError **error) {
    self->ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!json_object_is_type(files, json_type_object))
        return rpc_refuse(error, "mutants", "an object, as 'discover' gives it");
    json_object_object_foreach(files, path, file) {
        json_object *mutants = json_typed(file, "mutants", json_type_array);
        if (!mutants)
            return rpc_refuse(error, "mutants", "an array, in each file");
        for (gsize i = 0; i < json_object_array_length(mutants); i++) {
            json_object *id = json_typed(json_object_array_get_idx(mutants, i), "id", json_type_string);
            if (!id)
                return rpc_refuse(error, "id", "a string, in each mutant");
            g_hash_table_add(self->ids, g_strdup(json_object_get_string(id)));
        }
        add_place(self, path, folder, whole_file);
    }
    return TRUE;
}

Targets *targets_new(json_object *params, const char *folder, GError **error) {
    g_autoptr(Targets) self = g_new0(Targets, 1);
    json_object *files = json_object_object_get(params, "files"), *mutants = json_object_object_get(params, "mutants");
    if (!files && !mutants)
        return g_steal_pointer(&self);
    self->sources = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    gboolean ok = mutants ? read_mutants(self, mutants, folder, error) : read_files(self, files, folder, error);
    return ok ? g_steal_pointer(&self) : NULL;
}

void targets_free(Targets *self) {
    g_clear_pointer(&self->places, g_hash_table_unref);
    g_clear_pointer(&self->sources, g_hash_table_unref);
    g_clear_pointer(&self->ids, g_hash_table_unref);
    g_free(self);
}

static void limit_source(Targets *self, const char *path, Scope *scope) {
    g_autofree char *resolved = files_resolve(path);
    g_autofree char *folder = g_path_get_dirname(resolved);
    gboolean is_whole = paths_hold(self->places, folder);
    GArray *ranges = is_whole ? NULL : g_hash_table_lookup(self->places, resolved);
    if (is_whole || ranges)
        g_hash_table_insert(self->sources, g_strdup(path), ranges);
    if (is_whole)
        scope_add_lines(scope, path, EVERY_LINE);
    for (guint i = 0; ranges && i < ranges->len; i++) {
        const Range *range = &g_array_index(ranges, Range, i);
        scope_add_lines(scope, path, (LineRange){MAX(range->start.line, 1U), range->end.line});
    }
}

void targets_limit(Targets *self, const GPtrArray *projects, Scope *scope) {
    if (!self->places)
        return;
    scope_limit_to_lines(scope);
    for (guint i = 0; i < projects->len; i++) {
        g_autoptr(GPtrArray) sources = project_sources(projects->pdata[i]);
        for (guint j = 0; j < sources->len; j++)
            limit_source(self, sources->pdata[j], scope);
    }
}

gboolean targets_name_file(const Targets *self, const char *path) {
    return self->sources && g_hash_table_contains(self->sources, path);
}

static gboolean is_before(Position first, Position second) {
    return first.line < second.line || (first.line == second.line && first.column < second.column);
}

gboolean targets_have(const Targets *self, const Results *results, const ResultMutant *mutant) {
    if (self->ids || !self->places)
        return !self->ids || g_hash_table_contains(self->ids, mutant->id);
    g_autofree char *path = g_canonicalize_filename(results->files[mutant->file].path, results->project_root);
    const GArray *ranges = g_hash_table_lookup(self->sources, path);
    for (guint i = 0; ranges && i < ranges->len; i++) {
        const Range *range = &g_array_index(ranges, Range, i);
        if (!is_before(mutant->start, range->start) && !is_before(range->end, mutant->end))
            return TRUE;
    }
    return !ranges && targets_name_file(self, path);
}
