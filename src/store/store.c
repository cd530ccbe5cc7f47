// Writes one run into the store. Every row carries its run's id, so runs in one folder do not meet. A run holds a
// lock of its own while it lives, which tells it from one that has ended or was killed.
#include "store/store.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "base/error.h"
#include "platform/files.h"
#include "store/database.h"
#include "store/index_set.h"
#include "store/loaded_run.h"
#include "store/store_lock.h"

enum { ENDED_RUNS_KEPT = 2 };

// Statements that write a row begin with these parameters.
enum { RUN_PARAMETER = 1, NUMBER_PARAMETER, FIRST_FIELD_PARAMETER };

struct Store {
    GMutex mutex;
    sqlite3 *database;
    sqlite3_stmt *set_verdict;
    gint64 run;
    char *lock_path, *damaged_path;
    StoreLock *lock;
    guint file_count, test_count, mutant_count;
    LoadedRun *loaded;
};

// Fills a statement's parameters from left to right.
typedef struct {
    sqlite3_stmt *statement;
    int next;
} Row;

typedef void PutItem(Row *row, const void *items, guint index);

static void put_text(Row *row, const char *text) {
    sqlite3_bind_text(row->statement, row->next++, text, -1, SQLITE_STATIC);
}

static void put_number(Row *row, gint64 number) {
    sqlite3_bind_int64(row->statement, row->next++, number);
}

static void put_test_set(Row *row, const guint32 *tests, guint count) {
    g_autoptr(GBytes) packed = index_set_pack(tests, count);
    sqlite3_bind_blob64(row->statement, row->next++, g_bytes_get_data(packed, NULL), g_bytes_get_size(packed),
                        SQLITE_TRANSIENT);
}

static void put_verdict(Row *row, const ResultMutant *verdict) {
    put_text(row, status_name(verdict->status));
    put_text(row, verdict->reason);
    put_number(row, verdict->carries_state);
    put_number(row, verdict->killer);
    put_test_set(row, verdict->covered_by, verdict->covered_by_count);
    put_test_set(row, verdict->killed_by, verdict->killed_by_count);
}

static void put_file(Row *row, const void *items, guint index) {
    const ResultFile *file = (const ResultFile *)items + index;
    put_text(row, file->path);
    put_text(row, file->source);
}

static void put_test(Row *row, const void *items, guint index) {
    const ResultTest *test = (const ResultTest *)items + index;
    put_text(row, test->name);
    put_text(row, test->path);
    put_number(row, test->line);
}

static void put_mutant(Row *row, const void *items, guint index) {
    const ResultMutant *mutant = (const ResultMutant *)items + index;
    put_verdict(row, mutant);
    put_text(row, mutant->id);
    put_number(row, mutant->file);
    put_number(row, mutant->start_byte);
    put_number(row, mutant->end_byte);
    put_number(row, mutant->start.line);
    put_number(row, mutant->start.column);
    put_number(row, mutant->end.line);
    put_number(row, mutant->end.column);
    put_text(row, mutant->operator_id);
    put_text(row, mutant->name);
    put_text(row, mutant->change);
    put_text(row, mutant->replacement);
    put_text(row, mutant->body_of);
}

static Row start_row(const Store *self, sqlite3_stmt *statement, guint number) {
    sqlite3_bind_int64(statement, RUN_PARAMETER, self->run);
    sqlite3_bind_int64(statement, NUMBER_PARAMETER, number);
    return (Row){statement, FIRST_FIELD_PARAMETER};
}

static gboolean append(Store *self, const char *sql, PutItem *put, const void *items, guint count, guint *length,
                       GError **error) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mutex);
    g_autoptr(sqlite3_stmt) insert = database_prepare(self->database, sql, error);
    gboolean ok = insert && database_execute(self->database, "BEGIN IMMEDIATE", error);
    for (guint i = 0; ok && i < count; i++) {
        Row row = start_row(self, insert, *length + i);
        put(&row, items, i);
        ok = database_step(insert, error);
    }
    if (!database_end(self->database, ok, error))
        return FALSE;
    *length += count;
    return TRUE;
}

static gboolean make_folder(const char *folder, GError **error) {
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return fail(error, EXIT_FAULT, "Cannot create %s for the results: %s. Run allele in a folder you may write.",
                    folder, g_strerror(errno));
    g_autofree char *ignore = g_build_filename(folder, ".gitignore", NULL);
    g_autoptr(GError) cause = NULL;
    return g_file_test(ignore, G_FILE_TEST_EXISTS) ||
           g_file_set_contents_full(ignore, "*\n", -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666, &cause) ||
           fail(error, EXIT_FAULT, "%s. Check that %s is writable and the disk is not full.", cause->message, folder);
}

static char *run_lock_path(const char *folder, const char *uuid) {
    return g_strdup_printf("%s/run-%s.lock", folder, uuid);
}

// SQLite fills the freed pages again, so the file stops growing.
static gboolean prune_ended_runs(Store *self, const char *folder, GError **error) {
    g_autoptr(sqlite3_stmt) runs =
        database_prepare(self->database, "SELECT id, lock FROM runs ORDER BY id DESC", error);
    g_autoptr(sqlite3_stmt) delete =
        runs ? database_prepare(self->database, "DELETE FROM runs WHERE id = ?", error) : NULL;
    gboolean ok = delete != NULL;
    for (guint ended = 0; ok && sqlite3_step(runs) == SQLITE_ROW;) {
        const char *uuid = (const char *)sqlite3_column_text(runs, 1);
        if (uuid && g_uuid_string_is_valid(uuid)) {
            g_autofree char *lock_path = run_lock_path(folder, uuid);
            if (store_lock_is_held(lock_path))
                continue;
            g_unlink(lock_path);
        }
        if (++ended > ENDED_RUNS_KEPT) {
            sqlite3_bind_int64(delete, 1, sqlite3_column_int64(runs, 0));
            ok = database_step(delete, error);
        }
    }
    return ok;
}

static gboolean insert_run(Store *self, const char *folder, const char *project_root, GError **error) {
    g_autofree char *uuid = g_uuid_string_random();
    self->lock_path = run_lock_path(folder, uuid);
    self->lock = store_lock_new(self->lock_path, error);
    if (!self->lock)
        return FALSE;
    g_autoptr(sqlite3_stmt) insert =
        database_prepare(self->database, "INSERT INTO runs (project_root, lock, folder) VALUES (?, ?, ?)", error);
    if (!insert)
        return FALSE;
    g_autofree char *absolute = files_resolve(folder);
    Row row = {insert, 1};
    put_text(&row, project_root);
    put_text(&row, uuid);
    put_text(&row, absolute);
    gboolean ok = database_step(insert, error);
    self->run = sqlite3_last_insert_rowid(self->database);
    return ok;
}

static gboolean begin_run(Store *self, const char *folder, const char *project_root, GError **error) {
    // Two runs that start together must not both create the tables, or both replace a damaged file.
    g_autofree char *gate_path = g_build_filename(folder, "open.lock", NULL);
    g_autoptr(StoreLock) gate = store_lock_new(gate_path, error);
    g_autofree char *path = g_build_filename(folder, "results.db", NULL);
    self->database = gate ? database_open(path, &self->damaged_path, error) : NULL;
    if (!self->database)
        return FALSE;
    gboolean ok = database_execute(self->database, "BEGIN IMMEDIATE", error) && prune_ended_runs(self, folder, error) &&
                  insert_run(self, folder, project_root, error);
    return database_end(self->database, ok, error);
}

Store *store_open(const char *folder, const char *project_root, GError **error) {
    g_autoptr(Store) self = g_new0(Store, 1);
    g_mutex_init(&self->mutex);
    if (!make_folder(folder, error) || !begin_run(self, folder, project_root, error))
        return NULL;
    self->set_verdict = database_prepare(self->database,
                                         "UPDATE mutants SET status = ?3, reason = ?4, carries_state = ?5, killer = ?6,"
                                         " covered_by = ?7, killed_by = ?8 WHERE run = ?1 AND number = ?2",
                                         error);
    return self->set_verdict ? g_steal_pointer(&self) : NULL;
}

void store_free(Store *self) {
    if (!self)
        return;
    loaded_run_free(self->loaded);
    sqlite3_finalize(self->set_verdict);
    sqlite3_close(self->database);
    store_lock_free(self->lock);
    if (self->lock_path)
        g_unlink(self->lock_path);
    g_free(self->lock_path);
    g_free(self->damaged_path);
    g_mutex_clear(&self->mutex);
    g_free(self);
}

gboolean store_add_files(Store *self, const ResultFile *files, guint count, GError **error) {
    return append(self, "INSERT INTO files VALUES (?, ?, ?, ?)", put_file, files, count, &self->file_count, error);
}

gboolean store_add_tests(Store *self, const ResultTest *tests, guint count, GError **error) {
    return append(self, "INSERT INTO tests VALUES (?, ?, ?, ?, ?)", put_test, tests, count, &self->test_count, error);
}

gboolean store_add_mutants(Store *self, const ResultMutant *mutants, guint count, GError **error) {
    return append(self, "INSERT INTO mutants VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                  put_mutant, mutants, count, &self->mutant_count, error);
}

gboolean store_set_verdict(Store *self, guint index, const ResultMutant *verdict, GError **error) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mutex);
    if (index >= self->mutant_count)
        return fail(error, EXIT_FAULT, "A verdict came for mutant %u of %u. Please report this fault in allele.", index,
                    self->mutant_count);
    Row row = start_row(self, self->set_verdict, index);
    put_verdict(&row, verdict);
    return database_step(self->set_verdict, error);
}

const Results *store_load(Store *self, GError **error) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mutex);
    g_clear_pointer(&self->loaded, loaded_run_free);
    self->loaded = loaded_run_new(self->database, self->run, error);
    return self->loaded ? loaded_run_results(self->loaded) : NULL;
}

sqlite3 *store_database(const Store *self) {
    return self->database;
}

const char *store_damaged_path(const Store *self) {
    return self->damaged_path;
}
