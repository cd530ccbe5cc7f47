#include "store/archive.h"

#include "base/error.h"
#include "base/paths.h"
#include "platform/files.h"

// Ids are hexadecimal, so all that start with ?1 sort before this bound.
static const char mutant_query[] = "SELECT run, number FROM runs CROSS JOIN mutants ON run = runs.id"
                                   " WHERE mutants.id >= ?1 AND mutants.id < ?1 || '~' ORDER BY runs.id DESC LIMIT 2";

// A run that failed early has no mutants.
static const char run_query[] =
    "SELECT id FROM runs WHERE EXISTS (SELECT 1 FROM mutants WHERE run = runs.id) ORDER BY id DESC LIMIT 1";

static gboolean fail_without_run(const char *folder, GError **error) {
    return fail(error, EXIT_NOT_STORED,
                "%s holds no results. Start 'allele run' here, or go to the folder where it ran.", folder);
}

// The transaction keeps another run from pruning what is being read.
static sqlite3 *open_archive(const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, "results.db", NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        fail_without_run(folder, error);
        return NULL;
    }
    g_autoptr(sqlite3) database = database_open_to_read(path, error);
    return database && database_execute(database, "BEGIN", error) ? g_steal_pointer(&database) : NULL;
}

static LoadedRun *load(sqlite3 *database, const char *folder, gint64 run, gint64 only, GError **error) {
    g_autoptr(LoadedRun) loaded = loaded_run_new_of(database, run, only, error);
    g_autoptr(sqlite3_stmt) query =
        loaded ? database_prepare(database, "SELECT folder FROM runs WHERE id = ?", error) : NULL;
    if (!query)
        return NULL;
    sqlite3_bind_int64(query, 1, run);
    const char *then = sqlite3_step(query) == SQLITE_ROW ? (const char *)sqlite3_column_text(query, 0) : NULL;
    const char *root = loaded_run_results(loaded)->project_root;
    if (then && g_path_is_absolute(then) && g_path_is_absolute(root)) {
        g_autofree char *now = files_resolve(folder);
        g_autofree char *way = path_relative(root, then);
        g_autofree char *moved = g_canonicalize_filename(way, now);
        loaded_run_set_root(loaded, moved);
    }
    return g_steal_pointer(&loaded);
}

LoadedRun *archive_load_latest(const char *folder, GError **error) {
    g_autoptr(sqlite3) database = open_archive(folder, error);
    g_autoptr(sqlite3_stmt) query = database ? database_prepare(database, run_query, error) : NULL;
    if (!query)
        return NULL;
    int code = sqlite3_step(query);
    if (code == SQLITE_ROW)
        return load(database, folder, sqlite3_column_int64(query, 0), EVERY_MUTANT, error);
    code == SQLITE_DONE ? fail_without_run(folder, error) : database_fail(database, error);
    return NULL;
}

static gboolean find_mutant(sqlite3 *database, const char *id, gint64 *run, gint64 *number, GError **error) {
    g_autoptr(sqlite3_stmt) query = database_prepare(database, mutant_query, error);
    if (!query)
        return FALSE;
    g_autofree char *start = g_ascii_strdown(id, -1);
    sqlite3_bind_text(query, 1, start, -1, SQLITE_TRANSIENT);
    int code = sqlite3_step(query);
    if (code == SQLITE_DONE)
        return fail(error, EXIT_NOT_STORED, "The latest runs have no mutant '%s'. 'allele report' prints their ids.",
                    id);
    if (code != SQLITE_ROW)
        return database_fail(database, error);
    *run = sqlite3_column_int64(query, 0);
    *number = sqlite3_column_int64(query, 1);
    return sqlite3_step(query) != SQLITE_ROW || sqlite3_column_int64(query, 0) != *run ||
           fail(error, EXIT_USAGE, "The ids of several mutants start with '%s'. Give more of it.", id);
}

LoadedRun *archive_load_mutant(const char *folder, const char *id, GError **error) {
    g_autoptr(sqlite3) database = open_archive(folder, error);
    gint64 run = 0, number = 0;
    return database && find_mutant(database, id, &run, &number, error) ? load(database, folder, run, number, error)
                                                                       : NULL;
}
