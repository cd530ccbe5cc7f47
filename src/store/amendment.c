// Mutants are matched by id, and tests by file and name, since the user has been editing both. A mutant in a file that
// has changed keeps its verdict at its new place, or is dropped if it is gone.
#include "store/amendment.h"

#include <string.h>

#include "base/paths.h"

#define GONE G_MAXUINT

struct Amendment {
    Results results;
    GArray *files, *tests, *mutants;
    GStringChunk *paths;
    GHashTable *test_sets; // new by old; many mutants share one
    // For each of the earlier run's files and tests, its new index.
    guint *file_numbers, *test_numbers;
};

static const char *rebased(Amendment *self, const char *path, const char *root) {
    g_autofree char *absolute = g_canonicalize_filename(path, root);
    g_autofree char *relative = path_relative(absolute, self->results.project_root);
    return g_string_chunk_insert_const(self->paths, relative);
}

static void add_files(Amendment *self, const Results *earlier) {
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < self->files->len; i++)
        g_hash_table_insert(known, (gpointer)g_array_index(self->files, ResultFile, i).path, GUINT_TO_POINTER(i));
    for (guint i = 0; i < earlier->file_count; i++) {
        ResultFile file = {rebased(self, earlier->files[i].path, earlier->project_root), earlier->files[i].source};
        gpointer number = NULL;
        if (!g_hash_table_lookup_extended(known, file.path, NULL, &number))
            self->file_numbers[i] = g_array_append_val(self->files, file)->len - 1;
        else if (g_str_equal(g_array_index(self->files, ResultFile, GPOINTER_TO_UINT(number)).source, file.source))
            self->file_numbers[i] = GPOINTER_TO_UINT(number);
        else
            self->file_numbers[i] = GONE;
    }
}

// Rows of one theory may share a name, so each key counts its repeats.
static char *key_of(const ResultTest *test, GHashTable *repeats) {
    char *name = g_strconcat(test->path, "\n", test->name, NULL);
    guint repeat = GPOINTER_TO_UINT(g_hash_table_lookup(repeats, name));
    char *key = g_strdup_printf("%u %s", repeat, name);
    g_hash_table_insert(repeats, name, GUINT_TO_POINTER(repeat + 1));
    return key;
}

// A test that is gone stays in the list, since earlier verdicts name it.
static void add_tests(Amendment *self, const Results *earlier) {
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) repeats = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < self->tests->len; i++)
        g_hash_table_insert(known, key_of(&g_array_index(self->tests, ResultTest, i), repeats), GUINT_TO_POINTER(i));
    g_hash_table_remove_all(repeats);
    for (guint i = 0; i < earlier->test_count; i++) {
        ResultTest test = earlier->tests[i];
        test.path = rebased(self, test.path, earlier->project_root);
        g_autofree char *key = key_of(&test, repeats);
        gpointer number = NULL;
        self->test_numbers[i] = g_hash_table_lookup_extended(known, key, NULL, &number)
                                    ? GPOINTER_TO_UINT(number)
                                    : g_array_append_val(self->tests, test)->len - 1;
    }
}

static gint compare_numbers(gconstpointer a, gconstpointer b) {
    return (*(const guint32 *)a > *(const guint32 *)b) - (*(const guint32 *)a < *(const guint32 *)b);
}

static const guint32 *renumbered(Amendment *self, const guint32 *tests, guint count) {
    g_autoptr(GBytes) old = g_bytes_new_static(tests, count * sizeof *tests);
    GArray *set = g_hash_table_lookup(self->test_sets, old);
    if (!set) {
        set = g_array_sized_new(FALSE, FALSE, sizeof(guint32), count);
        for (guint i = 0; i < count; i++)
            g_array_append_val(set, self->test_numbers[tests[i]]);
        g_array_sort(set, compare_numbers);
        g_hash_table_insert(self->test_sets, g_steal_pointer(&old), set);
    }
    return (const guint32 *)set->data;
}

// `place` is the same mutant as it is now.
static void carry(Amendment *self, const ResultMutant *old, const ResultMutant *place, guint file) {
    ResultMutant mutant = *place;
    mutant.file = file;
    mutant.status = old->status;
    mutant.reason = old->reason;
    mutant.carries_state = old->carries_state;
    mutant.killer = old->killer == NO_TEST ? NO_TEST : (gint)self->test_numbers[old->killer];
    mutant.covered_by = renumbered(self, old->covered_by, mutant.covered_by_count = old->covered_by_count);
    mutant.killed_by = renumbered(self, old->killed_by, mutant.killed_by_count = old->killed_by_count);
    g_array_append_val(self->mutants, mutant);
}

static GHashTable *index_by_id(const Results *results) {
    GHashTable *index = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < results->mutant_count; i++)
        g_hash_table_insert(index, (gpointer)results->mutants[i].id, (gpointer)&results->mutants[i]);
    return index;
}

// One that an interrupted run did not get to keeps its earlier verdict.
static void add_mutants(Amendment *self, const Results *earlier, const Results *found, const Results *retried) {
    g_autoptr(GHashTable) places = index_by_id(found);
    g_autoptr(GHashTable) verdicts = index_by_id(retried);
    for (const ResultMutant *old = earlier->mutants;
         earlier->mutant_count && old < earlier->mutants + earlier->mutant_count; old++) {
        const ResultMutant *verdict = g_hash_table_lookup(verdicts, old->id);
        const ResultMutant *place = g_hash_table_lookup(places, old->id);
        if (verdict && verdict->status != STATUS_PENDING)
            continue;
        g_hash_table_remove(verdicts, old->id);
        if (place)
            carry(self, old, place, place->file);
        else if (self->file_numbers[old->file] != GONE)
            carry(self, old, old, self->file_numbers[old->file]);
    }
    for (guint i = 0; i < retried->mutant_count; i++)
        if (g_hash_table_contains(verdicts, retried->mutants[i].id))
            g_array_append_val(self->mutants, retried->mutants[i]);
}

// Of two that start together, the outer one comes first.
static gint compare_places(gconstpointer a, gconstpointer b, gpointer files) {
    const ResultMutant *first = a, *second = b;
    if (first->file != second->file)
        return strcmp(((const ResultFile *)files)[first->file].path, ((const ResultFile *)files)[second->file].path);
    int order = compare_numbers(&first->start_byte, &second->start_byte);
    return order ? order : compare_numbers(&second->end_byte, &first->end_byte);
}

Amendment *amendment_new(const Results *earlier, const Results *found, const Results *retried) {
    static const Results nothing = {0};
    earlier = earlier ? earlier : &nothing;
    Amendment *self = g_new(Amendment, 1);
    *self = (Amendment){
        .results = {.project_root = retried->project_root},
        .files =
            g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(ResultFile)), retried->files, retried->file_count),
        .tests =
            g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(ResultTest)), retried->tests, retried->test_count),
        .mutants = g_array_new(FALSE, FALSE, sizeof(ResultMutant)),
        .paths = g_string_chunk_new(1 << 12),
        .test_sets = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
                                           (GDestroyNotify)g_array_unref),
        .file_numbers = g_new(guint, earlier->file_count),
        .test_numbers = g_new(guint, earlier->test_count),
    };
    add_files(self, earlier);
    add_tests(self, earlier);
    add_mutants(self, earlier, found, retried);
    g_array_sort_with_data(self->mutants, compare_places, self->files->data);
    self->results.files = (const ResultFile *)self->files->data;
    self->results.file_count = self->files->len;
    self->results.tests = (const ResultTest *)self->tests->data;
    self->results.test_count = self->tests->len;
    self->results.mutants = (const ResultMutant *)self->mutants->data;
    self->results.mutant_count = self->mutants->len;
    return self;
}

void amendment_free(Amendment *self) {
    g_array_unref(self->files);
    g_array_unref(self->tests);
    g_array_unref(self->mutants);
    g_string_chunk_free(self->paths);
    g_hash_table_unref(self->test_sets);
    g_free(self->file_numbers);
    g_free(self->test_numbers);
    g_free(self);
}

const Results *amendment_results(const Amendment *self) {
    return &self->results;
}
