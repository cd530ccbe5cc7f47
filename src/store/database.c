// The store's SQLite file. It is never synced to disk: its log survives a killed process, and a file that a power
// cut has damaged is noticed by the next run, which can work every verdict out again.
#include "store/database.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "base/error.h"

#define FORMAT_VERSION 1

enum { BUSY_MILLISECONDS = 60 * 1000 };

// `number` is a row's index in its list in Results. A status is kept by name, so that the enum may change.
static const char schema[] =
    "BEGIN IMMEDIATE;"
    "CREATE TABLE runs (id INTEGER PRIMARY KEY AUTOINCREMENT, project_root TEXT NOT NULL, lock TEXT NOT NULL,"
    "  folder TEXT);"
    "CREATE TABLE files (run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, number INTEGER NOT NULL,"
    "  path TEXT, source TEXT, PRIMARY KEY (run, number));"
    "CREATE TABLE tests (run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, number INTEGER NOT NULL,"
    "  name TEXT, path TEXT, line INTEGER, PRIMARY KEY (run, number));"
    "CREATE TABLE mutants (run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, number INTEGER NOT NULL,"
    "  status TEXT, reason TEXT, carries_state INTEGER, killer INTEGER, covered_by BLOB, killed_by BLOB,"
    "  id TEXT, file INTEGER, start_byte INTEGER, end_byte INTEGER,"
    "  start_line INTEGER, start_column INTEGER, end_line INTEGER, end_column INTEGER,"
    "  operator_id TEXT, name TEXT, change TEXT, replacement TEXT, body_of TEXT, PRIMARY KEY (run, number));"
    "CREATE INDEX mutants_by_id ON mutants (run, id);"
    "CREATE TABLE bases (suite INTEGER NOT NULL, id INTEGER NOT NULL, used INTEGER, facts BLOB, PRIMARY KEY (suite, "
    "id));"
    "CREATE TABLE precedents (suite INTEGER NOT NULL, mutant TEXT NOT NULL, basis INTEGER NOT NULL, subject INTEGER,"
    "  status TEXT, reason TEXT, killer INTEGER, killer_row INTEGER, ran BLOB, cleared INTEGER,"
    "  PRIMARY KEY (suite, mutant), FOREIGN KEY (suite, basis) REFERENCES bases ON DELETE CASCADE);"
    "PRAGMA user_version = " G_STRINGIFY(FORMAT_VERSION) "; COMMIT";

typedef enum { FOUND_EMPTY, FOUND_USABLE, FOUND_NEWER, FOUND_DAMAGED, FOUND_UNREADABLE } Found;

gboolean database_fail(sqlite3 *self, GError **error) {
    return fail(error, EXIT_FAULT,
                "Cannot use the result store %s: %s. Check that its folder is writable and the disk is not full.",
                sqlite3_db_filename(self, "main"), sqlite3_errmsg(self));
}

gboolean database_execute(sqlite3 *self, const char *sql, GError **error) {
    return sqlite3_exec(self, sql, NULL, NULL, NULL) == SQLITE_OK || database_fail(self, error);
}

sqlite3_stmt *database_prepare(sqlite3 *self, const char *sql, GError **error) {
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(self, sql, -1, &statement, NULL) != SQLITE_OK)
        database_fail(self, error);
    return statement;
}

gboolean database_step(sqlite3_stmt *statement, GError **error) {
    gboolean ok = sqlite3_step(statement) == SQLITE_DONE || database_fail(sqlite3_db_handle(statement), error);
    sqlite3_reset(statement);
    return ok;
}

gboolean database_end(sqlite3 *self, gboolean ok, GError **error) {
    if (ok && database_execute(self, "COMMIT", error))
        return TRUE;
    database_execute(self, "ROLLBACK", NULL);
    return FALSE;
}

static int query_number(sqlite3 *self, const char *sql, int *number) {
    g_autoptr(sqlite3_stmt) query = NULL;
    int code = sqlite3_prepare_v2(self, sql, -1, &query, NULL);
    if (code == SQLITE_OK)
        code = sqlite3_step(query);
    if (code != SQLITE_ROW)
        return code;
    *number = sqlite3_column_int(query, 0);
    return SQLITE_OK;
}

// Only reads, since the file may belong to a newer version.
static Found inspect(sqlite3 *self, int *version) {
    int tables = 0, faults = 0;
    int code = query_number(self, "PRAGMA user_version", version);
    if (code == SQLITE_OK && *version > FORMAT_VERSION)
        return FOUND_NEWER;
    if (code == SQLITE_OK)
        code = query_number(self, "SELECT count(*) FROM sqlite_master", &tables);
    if (code == SQLITE_OK && *version == 0 && tables == 0)
        return FOUND_EMPTY;
    // The empty join proves that the tables are there.
    if (code == SQLITE_OK)
        code = query_number(self,
                            "SELECT count(*) + (SELECT count(body_of) FROM runs, files, tests, mutants,"
                            " bases, precedents WHERE 0)"
                            " FROM pragma_quick_check(1) WHERE quick_check <> 'ok'",
                            &faults);
    if (code == SQLITE_OK)
        return *version == FORMAT_VERSION && faults == 0 ? FOUND_USABLE : FOUND_DAMAGED;
    return code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR ? FOUND_DAMAGED : FOUND_UNREADABLE;
}

// The log goes along: left behind, it would be played into the new file.
static gboolean set_aside(const char *path, char **aside, GError **error) {
    static const char *const suffixes[] = {"-wal", "-shm", ""};
    *aside = g_strdup_printf("%s.damaged-%08x", path, g_random_int());
    for (gsize i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        g_autofree char *from = g_strconcat(path, suffixes[i], NULL);
        g_autofree char *to = g_strconcat(*aside, suffixes[i], NULL);
        if (g_rename(from, to) != 0 && errno != ENOENT)
            return fail(error, EXIT_FAULT, "The result store %s is damaged and cannot be moved: %s. Delete it.", path,
                        g_strerror(errno));
    }
    return TRUE;
}

static sqlite3 *open_file(const char *path, GError **error) {
    g_autoptr(sqlite3) self = NULL;
    if (sqlite3_open_v2(path, &self, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, NULL) != SQLITE_OK) {
        fail(error, EXIT_FAULT, "Cannot open the result store %s: %s. Check that it is a file that you may write.",
             path, sqlite3_errmsg(self));
        return NULL;
    }
    sqlite3_busy_timeout(self, BUSY_MILLISECONDS);
    // Closing would fold the log into a file that is not yet known to be ours.
    sqlite3_db_config(self, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    return g_steal_pointer(&self);
}

static gboolean make_ready(sqlite3 *self, gboolean is_empty, GError **error) {
    sqlite3_db_config(self, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    return database_execute(self,
                            "PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON;"
                            "PRAGMA secure_delete = OFF",
                            error) &&
           (!is_empty || database_execute(self, schema, error));
}

sqlite3 *database_open(const char *path, char **aside, GError **error) {
    g_autoptr(sqlite3) self = open_file(path, error);
    if (!self)
        return NULL;
    int version = 0;
    Found found = inspect(self, &version);
    if (found == FOUND_NEWER) {
        fail(error, EXIT_FAULT,
             "The result store %s has format %d, from a newer allele; this one reads format %d. "
             "Update allele, or delete the store's folder.",
             path, version, FORMAT_VERSION);
        return NULL;
    }
    if (found == FOUND_UNREADABLE) {
        database_fail(self, error);
        return NULL;
    }
    if (found == FOUND_DAMAGED) {
        g_clear_pointer(&self, sqlite3_close);
        self = set_aside(path, aside, error) ? open_file(path, error) : NULL;
    }
    return self && make_ready(self, found != FOUND_USABLE, error) ? g_steal_pointer(&self) : NULL;
}

sqlite3 *database_open_to_read(const char *path, GError **error) {
    g_autoptr(sqlite3) self = open_file(path, error);
    int version = 0;
    if (!self)
        return NULL;
    if (query_number(self, "PRAGMA user_version", &version) == SQLITE_OK && version == FORMAT_VERSION)
        return g_steal_pointer(&self);
    fail(error, EXIT_FAULT, "The result store %s is %s. Run allele again.", path,
         version > FORMAT_VERSION ? "from a newer allele" : "damaged");
    return NULL;
}
