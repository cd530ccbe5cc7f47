// Reads a run back, and checks every index in it, so that reporters need not.
#include "store/loaded_run.h"

#include "base/error.h"
#include "store/index_set.h"

struct LoadedRun {
    Results results;
    GStringChunk *strings;
    GArray *files, *tests, *mutants;
    GHashTable *test_sets; // packed to unpacked; the mutants of one method mostly share one set
};

// Returns FALSE if the row makes no sense.
typedef gboolean ReadRow(LoadedRun *self, sqlite3_stmt *row);

static const char *text_at(LoadedRun *self, sqlite3_stmt *row, int column) {
    const char *text = (const char *)sqlite3_column_text(row, column);
    return text ? g_string_chunk_insert(self->strings, text) : NULL;
}

static guint number_at(sqlite3_stmt *row, int column) {
    return (guint)sqlite3_column_int64(row, column);
}

static const GArray *test_set_at(LoadedRun *self, sqlite3_stmt *row, int column) {
    const void *bytes = sqlite3_column_blob(row, column);
    g_autoptr(GBytes) packed = g_bytes_new(bytes, (gsize)sqlite3_column_bytes(row, column));
    GArray *set = g_hash_table_lookup(self->test_sets, packed);
    if (set)
        return set;
    set = index_set_unpack(packed, self->tests->len);
    if (set)
        g_hash_table_insert(self->test_sets, g_steal_pointer(&packed), set);
    return set;
}

static gboolean read_run(LoadedRun *self, sqlite3_stmt *row) {
    self->results.project_root = text_at(self, row, 0);
    return TRUE;
}

static gboolean read_file(LoadedRun *self, sqlite3_stmt *row) {
    ResultFile file = {.path = text_at(self, row, 0), .source = text_at(self, row, 1)};
    g_array_append_val(self->files, file);
    return file.path && file.source;
}

static gboolean read_test(LoadedRun *self, sqlite3_stmt *row) {
    ResultTest test = {.name = text_at(self, row, 0), .path = text_at(self, row, 1), .line = number_at(row, 2)};
    g_array_append_val(self->tests, test);
    return test.name && test.path;
}

static gboolean read_mutant(LoadedRun *self, sqlite3_stmt *row) {
    const GArray *covered_by = test_set_at(self, row, 4);
    const GArray *killed_by = test_set_at(self, row, 17);
    if (!covered_by || !killed_by)
        return FALSE;
    ResultMutant mutant = {
        .status = status_named((const char *)sqlite3_column_text(row, 0)),
        .reason = text_at(self, row, 1),
        .carries_state = sqlite3_column_int(row, 2),
        .killer = sqlite3_column_int(row, 3),
        .covered_by = (const guint32 *)covered_by->data,
        .covered_by_count = covered_by->len,
        .killed_by = (const guint32 *)killed_by->data,
        .killed_by_count = killed_by->len,
        .body_of = text_at(self, row, 18),
        .id = text_at(self, row, 5),
        .file = number_at(row, 6),
        .start_byte = number_at(row, 7),
        .end_byte = number_at(row, 8),
        .start = {number_at(row, 9), number_at(row, 10)},
        .end = {number_at(row, 11), number_at(row, 12)},
        .operator_id = text_at(self, row, 13),
        .name = text_at(self, row, 14),
        .change = text_at(self, row, 15),
        .replacement = text_at(self, row, 16),
    };
    g_array_append_val(self->mutants, mutant);
    return mutant.status < STATUS_COUNT && mutant.file < self->files->len && mutant.killer >= NO_TEST &&
           mutant.killer < (gint)self->tests->len;
}

// Mutants come last, because they refer to the others. ?2 is the number of the only one to read, or NULL.
static const struct {
    const char *table, *query;
    ReadRow *read;
} readers[] = {
    {"runs", "SELECT project_root FROM runs WHERE id = ?", read_run},
    {"files",
     "SELECT path, iif(?2 IS NULL OR number = (SELECT file FROM mutants WHERE run = ?1 AND number = ?2), source, '')"
     " FROM files WHERE run = ?1 ORDER BY number",
     read_file},
    {"tests", "SELECT name, path, line FROM tests WHERE run = ? ORDER BY number", read_test},
    {"mutants",
     "SELECT status, reason, carries_state, killer, covered_by, id, file, start_byte, end_byte,"
     " start_line, start_column, end_line, end_column, operator_id, name, change, replacement, killed_by, body_of"
     " FROM mutants WHERE run = ?1 AND number BETWEEN ifnull(?2, 0) AND ifnull(?2, 1 << 32) ORDER BY number",
     read_mutant},
};

static gboolean read_tables(LoadedRun *self, sqlite3 *database, gint64 run, gint64 only, GError **error) {
    for (gsize i = 0; i < G_N_ELEMENTS(readers); i++) {
        g_autoptr(sqlite3_stmt) query = database_prepare(database, readers[i].query, error);
        if (!query)
            return FALSE;
        sqlite3_bind_int64(query, 1, run);
        if (only != EVERY_MUTANT && sqlite3_bind_parameter_count(query) > 1)
            sqlite3_bind_int64(query, 2, only);
        int code = SQLITE_OK;
        while ((code = sqlite3_step(query)) == SQLITE_ROW)
            if (!readers[i].read(self, query))
                return fail(error, EXIT_FAULT, "The result store %s has a bad row among its %s. Run allele again.",
                            sqlite3_db_filename(database, "main"), readers[i].table);
        if (code != SQLITE_DONE)
            return database_fail(database, error);
    }
    return self->results.project_root ||
           fail(error, EXIT_FAULT, "The result store %s has lost this run. Leave its folder alone while allele runs.",
                sqlite3_db_filename(database, "main"));
}

LoadedRun *loaded_run_new(sqlite3 *database, gint64 run, GError **error) {
    return loaded_run_new_of(database, run, EVERY_MUTANT, error);
}

LoadedRun *loaded_run_new_of(sqlite3 *database, gint64 run, gint64 only, GError **error) {
    g_autoptr(LoadedRun) self = g_new0(LoadedRun, 1);
    self->strings = g_string_chunk_new(1 << 16);
    self->files = g_array_new(FALSE, FALSE, sizeof(ResultFile));
    self->tests = g_array_new(FALSE, FALSE, sizeof(ResultTest));
    self->mutants = g_array_new(FALSE, FALSE, sizeof(ResultMutant));
    self->test_sets = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
                                            (GDestroyNotify)g_array_unref);
    if (!read_tables(self, database, run, only, error))
        return NULL;
    self->results.files = (const ResultFile *)self->files->data;
    self->results.file_count = self->files->len;
    self->results.tests = (const ResultTest *)self->tests->data;
    self->results.test_count = self->tests->len;
    self->results.mutants = (const ResultMutant *)self->mutants->data;
    self->results.mutant_count = self->mutants->len;
    return g_steal_pointer(&self);
}

void loaded_run_free(LoadedRun *self) {
    if (!self)
        return;
    g_string_chunk_free(self->strings);
    g_array_unref(self->files);
    g_array_unref(self->tests);
    g_array_unref(self->mutants);
    g_hash_table_unref(self->test_sets);
    g_free(self);
}

const Results *loaded_run_results(const LoadedRun *self) {
    return &self->results;
}

void loaded_run_set_root(LoadedRun *self, const char *project_root) {
    self->results.project_root = g_string_chunk_insert(self->strings, project_root);
}
