// Takes one mutant at a time, since a tree of all their test ids would take gigabytes. Checks every index, so that
// reporters need not.
#include "report/json_reader.h"

#include "base/error.h"
#include "base/json_walk.h"

typedef struct {
    guint32 id;
    ResultTest test;
} NumberedTest;

struct ReadReport {
    Results results;
    ShardMark shard;
    GStringChunk *strings;
    GArray *files, *tests, *mutants;
    GPtrArray *test_sets;
    JsonWalk walk;
    GArray *numbered_tests;
    guint32 tests_needed; // one more than the highest test id that a mutant has
    gboolean is_ours, has_files, is_newer;
};

static const char *keep(const ReadReport *self, const char *text) {
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? g_string_chunk_insert_const(self->strings, valid) : NULL;
}

static const char *needed_text(ReadReport *self, json_object *object, const char *key) {
    const char *text = json_text(object, key);
    self->walk.broken |= !text;
    return keep(self, text ? text : "");
}

static guint needed_count(ReadReport *self, json_object *object, const char *key) {
    gint64 number = json_integer(object, key, 0);
    self->walk.broken |= number < 1 || number > G_MAXINT;
    return (guint)number;
}

static guint32 test_id(ReadReport *self, json_object *id) {
    guint64 number = 0;
    self->walk.broken |= !json_object_is_type(id, json_type_string) ||
                         !g_ascii_string_to_unsigned(json_object_get_string(id), 10, 0, G_MAXINT - 1, &number, NULL);
    self->tests_needed = MAX(self->tests_needed, (guint32)number + 1);
    return (guint32)number;
}

static json_object *place_of(json_object *item, const char *side) {
    return json_typed(json_typed(item, "location", json_type_object), side, json_type_object);
}

static Position position_of(ReadReport *self, json_object *place) {
    return (Position){needed_count(self, place, "line"), needed_count(self, place, "column")};
}

static const guint32 *read_test_set(ReadReport *self, json_object *item, const char *key, guint *count) {
    json_object *ids = json_typed(item, key, json_type_array);
    *count = (guint)json_length(ids);
    guint32 *tests = g_new(guint32, *count);
    for (guint i = 0; i < *count; i++)
        tests[i] = test_id(self, json_object_array_get_idx(ids, i));
    g_ptr_array_add(self->test_sets, tests);
    return tests;
}

static void read_mutant(ReadReport *self, G_GNUC_UNUSED const char *path) {
    g_autoptr(json_object) item = json_walk_value(&self->walk);
    ResultMutant mutant = {
        .id = needed_text(self, item, "id"),
        .file = self->files->len,
        .start = position_of(self, place_of(item, "start")),
        .end = position_of(self, place_of(item, "end")),
        .operator_id = needed_text(self, item, "operatorId"),
        .name = needed_text(self, item, "mutatorName"),
        .change = needed_text(self, item, "description"),
        .replacement = needed_text(self, item, "replacement"),
        .status = status_named(json_text(item, "status")),
        .reason = keep(self, json_text(item, "statusReason")),
        .body_of = keep(self, json_text(item, "bodyOf")),
        .carries_state = json_object_get_boolean(json_typed(item, "static", json_type_boolean)),
    };
    self->walk.broken |= mutant.status == STATUS_COUNT;
    mutant.covered_by = read_test_set(self, item, "coveredBy", &mutant.covered_by_count);
    mutant.killed_by = read_test_set(self, item, "killedBy", &mutant.killed_by_count);
    mutant.killer = mutant.killed_by_count ? (gint)mutant.killed_by[0] : NO_TEST;
    if (!json_object_get_boolean(json_typed(item, "allKillers", json_type_boolean)))
        mutant.killed_by_count = 0;
    g_array_append_val(self->mutants, mutant);
}

static void read_test(ReadReport *self, const char *path) {
    g_autoptr(json_object) item = json_walk_value(&self->walk);
    json_object *place = place_of(item, "start");
    NumberedTest test = {test_id(self, json_typed(item, "id", json_type_string)),
                         {needed_text(self, item, "name"), path, place ? needed_count(self, place, "line") : 0}};
    g_array_append_val(self->numbered_tests, test);
}

// Reads the object of one source or test file, and returns its source.
static const char *read_entry(ReadReport *self, const char *path, const char *list,
                              void (*read_item)(ReadReport *, const char *)) {
    const char *source = NULL;
    json_walk_enter(&self->walk, '{');
    for (char *key; (key = json_walk_key(&self->walk)); g_free(key)) {
        if (g_str_equal(key, list)) {
            for (json_walk_enter(&self->walk, '['); json_walk_item(&self->walk);)
                read_item(self, path);
            continue;
        }
        g_autoptr(json_object) value = json_walk_value(&self->walk);
        if (g_str_equal(key, "source") && json_object_is_type(value, json_type_string))
            source = keep(self, json_object_get_string(value));
    }
    return source;
}

typedef struct {
    Position position;
    guint byte;
} Place;

static gboolean is_before(Position first, Position second) {
    return first.line < second.line || (first.line == second.line && first.column < second.column);
}

// It stops at the end of the text.
static Place advance(Place place, const char *source, Position goal) {
    for (; source[place.byte] && is_before(place.position, goal);
         place.byte = (guint)(g_utf8_next_char(source + place.byte) - source)) {
        if (source[place.byte] == '\n')
            place.position = (Position){place.position.line + 1, 1};
        else
            place.position.column += (guchar)source[place.byte] >= 0xf0 ? 2 : 1;
    }
    return place;
}

static void read_file(ReadReport *self, const char *path) {
    const Place beginning = {{1, 1}, 0};
    guint first = self->mutants->len;
    const char *source = read_entry(self, path, "mutants", read_mutant);
    self->walk.broken |= !source;
    Place place = beginning;
    for (guint i = first; source && i < self->mutants->len; i++) {
        ResultMutant *mutant = &g_array_index(self->mutants, ResultMutant, i);
        place = advance(is_before(mutant->start, place.position) ? beginning : place, source, mutant->start);
        mutant->start_byte = place.byte;
        mutant->end_byte = advance(place, source, mutant->end).byte;
    }
    g_array_append_vals(self->files, &(ResultFile){path, source}, 1);
}

static void read_files(ReadReport *self, gboolean are_tests) {
    self->has_files |= !are_tests;
    json_walk_enter(&self->walk, '{');
    for (char *path; (path = json_walk_key(&self->walk)); g_free(path)) {
        if (are_tests)
            read_entry(self, keep(self, path), "tests", read_test);
        else
            read_file(self, keep(self, path));
    }
}

static void read_shard(ReadReport *self, json_object *shard) {
    self->is_newer = json_integer(shard, "version", 0) > SHARD_MARK_VERSION;
    self->shard = (ShardMark){{needed_count(self, shard, "index"), needed_count(self, shard, "count")},
                              needed_text(self, shard, "sources"),
                              needed_text(self, shard, "settings"),
                              needed_text(self, shard, "mutants")};
    self->walk.broken |= self->is_newer || self->shard.place.index > self->shard.place.count;
    self->results.shard = &self->shard;
}

static void read_member(ReadReport *self, const char *key) {
    if (g_str_equal(key, "files") || g_str_equal(key, "testFiles")) {
        read_files(self, g_str_equal(key, "testFiles"));
        return;
    }
    g_autoptr(json_object) value = json_walk_value(&self->walk);
    if (g_str_equal(key, "projectRoot") && json_object_is_type(value, json_type_string))
        self->results.project_root = keep(self, json_object_get_string(value));
    else if (g_str_equal(key, "framework"))
        self->is_ours = g_strcmp0(json_text(value, "name"), "allele") == 0;
    else if (g_str_equal(key, "config") && json_typed(value, "shard", json_type_object))
        read_shard(self, json_typed(value, "shard", json_type_object));
}

// A test's id is its index.
static gboolean order_tests(ReadReport *self) {
    if (self->tests_needed > self->numbered_tests->len)
        return FALSE;
    g_array_set_size(self->tests, self->numbered_tests->len);
    for (guint i = 0; i < self->numbered_tests->len; i++) {
        const NumberedTest *numbered = &g_array_index(self->numbered_tests, NumberedTest, i);
        ResultTest *place = &g_array_index(self->tests, ResultTest, numbered->id);
        if (place->name)
            return FALSE;
        *place = numbered->test;
    }
    return TRUE;
}

static gboolean read_all(ReadReport *self) {
    json_walk_enter(&self->walk, '{');
    for (char *key; (key = json_walk_key(&self->walk)); g_free(key))
        read_member(self, key);
    Results *results = &self->results;
    if (self->walk.broken || !json_walk_is_over(&self->walk) || !self->is_ours || !self->has_files ||
        !results->project_root || !g_path_is_absolute(results->project_root) || !order_tests(self))
        return FALSE;
    results->files = (const ResultFile *)self->files->data;
    results->file_count = self->files->len;
    results->tests = (const ResultTest *)self->tests->data;
    results->test_count = self->tests->len;
    results->mutants = (const ResultMutant *)self->mutants->data;
    results->mutant_count = self->mutants->len;
    return TRUE;
}

ReadReport *read_report_new(const char *path, GStringChunk *strings, GError **error) {
    g_autoptr(GError) cause = NULL;
    g_autofree char *text = NULL;
    gsize length = 0;
    if (!g_file_get_contents(path, &text, &length, &cause)) {
        fail(error, EXIT_USAGE, "%s. Name a report that --reporter json wrote.", cause->message);
        return NULL;
    }
    g_autoptr(ReadReport) self = g_new(ReadReport, 1);
    *self = (ReadReport){
        .strings = strings,
        .files = g_array_new(FALSE, FALSE, sizeof(ResultFile)),
        .tests = g_array_new(FALSE, TRUE, sizeof(ResultTest)),
        .mutants = g_array_new(FALSE, FALSE, sizeof(ResultMutant)),
        .test_sets = g_ptr_array_new_with_free_func(g_free),
        .walk = json_walk_start(text, length),
        .numbered_tests = g_array_new(FALSE, FALSE, sizeof(NumberedTest)),
    };
    if (read_all(self))
        return g_steal_pointer(&self);
    if (self->is_newer)
        fail(error, EXIT_USAGE, "%s comes from a newer allele. Use the same version everywhere.", path);
    else
        fail(error, EXIT_USAGE,
             "%s is not a whole JSON report of allele: it stops making sense at byte %zu of %zu. Name a file that "
             "--reporter json wrote.",
             path, (gsize)(self->walk.at - text), length);
    return NULL;
}

void read_report_free(ReadReport *self) {
    g_array_unref(self->files);
    g_array_unref(self->tests);
    g_array_unref(self->mutants);
    g_array_unref(self->numbered_tests);
    g_ptr_array_unref(self->test_sets);
    g_free(self);
}

const Results *read_report_results(const ReadReport *self) {
    return &self->results;
}
