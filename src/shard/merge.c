#include "shard/merge.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "report/json_reader.h"
#include "shard/deal.h"

enum { MOST_MISSING_SHOWN = 20 };

typedef struct {
    const char *path;
    ReadReport *report;
} Part;

struct Merge {
    Results results;
    GStringChunk *strings;
    Part parts[MOST_SHARDS]; // by shard; NULLs where none has come
    const Part *first_given;
    GArray *files, *tests, *mutants;
    GPtrArray *test_sets;
    GHashTable *file_numbers, *test_numbers, *ids;
};

static const ShardMark *mark_of(const Part *part) {
    return read_report_results(part->report)->shard;
}

static gboolean check_match(const Part *part, const Part *other, GError **error) {
    const ShardMark *mark = mark_of(part), *wanted = mark_of(other);
    if (mark->place.count != wanted->place.count)
        return fail(error, EXIT_USAGE, "%s is one of %u shards, but %s is one of %u. Merge the shards of one run.",
                    part->path, mark->place.count, other->path, wanted->place.count);
    const char *difference = NULL;
    if (!g_str_equal(mark->sources, wanted->sources))
        difference = "sources. Run every shard on the same code and tests";
    else if (!g_str_equal(mark->settings, wanted->settings))
        difference = "settings. Give every shard the same options, test settings and version of allele";
    else if (!g_str_equal(mark->mutants, wanted->mutants))
        difference = "mutants. Give every shard the same --mutate, --since, level and filters, and the same SDK";
    return !difference || fail(error, EXIT_USAGE, "%s and %s have different %s.", other->path, part->path, difference);
}

static gboolean take_part(Merge *self, const char *path, GError **error) {
    g_autoptr(ReadReport) report = read_report_new(path, self->strings, error);
    if (!report)
        return FALSE;
    const ShardMark *mark = read_report_results(report)->shard;
    if (!mark || mark->place.count > MOST_SHARDS)
        return fail(error, EXIT_USAGE,
                    "%s is not the report of a shard. Write each with 'allele run --shard I/N --reporter json'.", path);
    if (self->first_given && !check_match(&(Part){path, report}, self->first_given, error))
        return FALSE;
    Part *place = &self->parts[mark->place.index - 1];
    if (place->report)
        return fail(error, EXIT_USAGE, "%s and %s are both shard %u/%u. Leave one out.", place->path, path,
                    mark->place.index, mark->place.count);
    *place = (Part){g_string_chunk_insert(self->strings, path), g_steal_pointer(&report)};
    self->first_given = self->first_given ? self->first_given : place;
    return TRUE;
}

static gboolean check_whole(const Merge *self, guint count, GError **error) {
    g_autoptr(GString) names = g_string_new(NULL);
    guint missing = 0;
    for (guint i = 0; i < count; i++)
        if (!self->parts[i].report && ++missing <= MOST_MISSING_SHOWN)
            g_string_append_printf(names, "%s%u/%u", names->len ? ", " : "", i + 1, count);
    return missing == 0 ||
           fail(error, EXIT_USAGE, "%u of %u shards %s missing: %s%s. Name a report for each.", missing, count,
                missing == 1 ? "is" : "are", names->str, missing > MOST_MISSING_SHOWN ? " and more" : "");
}

// The place of `item` in `items`, where it is added if its key is new. Takes the key.
static guint number_of(GHashTable *numbers, char *key, GArray *items, gconstpointer item) {
    gpointer number = NULL;
    if (g_hash_table_lookup_extended(numbers, key, NULL, &number)) {
        g_free(key);
    } else {
        number = GUINT_TO_POINTER(items->len);
        g_hash_table_insert(numbers, key, number);
        g_array_append_vals(items, item, 1);
    }
    return GPOINTER_TO_UINT(number);
}

// Machines may list the tests in different orders, and the rows of a theory may share a name.
static guint32 *number_tests(Merge *self, const Results *part) {
    g_autoptr(GHashTable) repeats = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint32 *numbers = g_new(guint32, part->test_count);
    for (guint i = 0; i < part->test_count; i++) {
        const ResultTest *test = &part->tests[i];
        char *name = g_strconcat(test->path, "\n", test->name, NULL);
        guint repeat = GPOINTER_TO_UINT(g_hash_table_lookup(repeats, name));
        numbers[i] = number_of(self->test_numbers, g_strdup_printf("%u %s", repeat, name), self->tests, test);
        g_hash_table_insert(repeats, name, GUINT_TO_POINTER(repeat + 1));
    }
    return numbers;
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const guint32 *)a > *(const guint32 *)b) - (*(const guint32 *)a < *(const guint32 *)b);
}

static const guint32 *renumbered(Merge *self, const guint32 *old, guint count, const guint32 *numbers) {
    guint32 *tests = g_new(guint32, count + 1);
    for (guint i = 0; i < count; i++)
        tests[i] = numbers[old[i]];
    qsort(tests, count, sizeof *tests, compare_numbers);
    g_ptr_array_add(self->test_sets, tests);
    return tests;
}

static void renumber_tests(Merge *self, ResultMutant *mutant, const guint32 *numbers) {
    mutant->covered_by = renumbered(self, mutant->covered_by, mutant->covered_by_count, numbers);
    mutant->killed_by = renumbered(self, mutant->killed_by, mutant->killed_by_count, numbers);
    mutant->killer = mutant->killer == NO_TEST ? NO_TEST : (gint)numbers[mutant->killer];
}

static gboolean join(Merge *self, const Part *part, GError **error) {
    const Results *results = read_report_results(part->report);
    g_autofree guint32 *test_numbers = number_tests(self, results);
    for (guint i = 0; i < results->mutant_count; i++) {
        ResultMutant mutant = results->mutants[i];
        const ResultFile *file = &results->files[mutant.file];
        mutant.file = number_of(self->file_numbers, g_strdup(file->path), self->files, file);
        // Equal texts are one string in the chunk.
        if (g_array_index(self->files, ResultFile, mutant.file).source != file->source ||
            !g_hash_table_add(self->ids, (gpointer)mutant.id))
            return fail(error, EXIT_USAGE, "%s contradicts another shard about %s. Run that shard again.", part->path,
                        file->path);
        renumber_tests(self, &mutant, test_numbers);
        g_array_append_val(self->mutants, mutant);
    }
    return TRUE;
}

static gint compare_mutants(gconstpointer a, gconstpointer b, gpointer files) {
    const ResultMutant *first = a, *second = b;
    if (first->file != second->file)
        return strcmp(((const ResultFile *)files)[first->file].path, ((const ResultFile *)files)[second->file].path);
    if (first->start_byte != second->start_byte)
        return first->start_byte < second->start_byte ? -1 : 1;
    if (first->end_byte != second->end_byte)
        return first->end_byte > second->end_byte ? -1 : 1;
    return strcmp(first->id, second->id);
}

Merge *merge_new(const GPtrArray *paths, GError **error) {
    g_autoptr(Merge) self = g_new0(Merge, 1);
    self->strings = g_string_chunk_new(1 << 16);
    self->files = g_array_new(FALSE, FALSE, sizeof(ResultFile));
    self->tests = g_array_new(FALSE, FALSE, sizeof(ResultTest));
    self->mutants = g_array_new(FALSE, FALSE, sizeof(ResultMutant));
    self->test_sets = g_ptr_array_new_with_free_func(g_free);
    self->file_numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->test_numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < paths->len; i++)
        if (!take_part(self, paths->pdata[i], error))
            return NULL;
    guint count = self->first_given ? mark_of(self->first_given)->place.count : 1;
    if (!check_whole(self, count, error))
        return NULL;
    for (guint i = 0; i < count; i++)
        if (!join(self, &self->parts[i], error))
            return NULL;
    g_array_sort_with_data(self->mutants, compare_mutants, self->files->data);
    self->results = (Results){
        .project_root = read_report_results(self->parts[0].report)->project_root,
        .files = (const ResultFile *)self->files->data,
        .tests = (const ResultTest *)self->tests->data,
        .mutants = (const ResultMutant *)self->mutants->data,
        .file_count = self->files->len,
        .test_count = self->tests->len,
        .mutant_count = self->mutants->len,
    };
    return g_steal_pointer(&self);
}

void merge_free(Merge *self) {
    for (guint i = 0; i < MOST_SHARDS; i++)
        g_clear_pointer(&self->parts[i].report, read_report_free);
    g_hash_table_unref(self->ids);
    g_hash_table_unref(self->test_numbers);
    g_hash_table_unref(self->file_numbers);
    g_ptr_array_unref(self->test_sets);
    g_array_unref(self->mutants);
    g_array_unref(self->tests);
    g_array_unref(self->files);
    g_string_chunk_free(self->strings);
    g_free(self);
}

const Results *merge_results(const Merge *self) {
    return &self->results;
}
