// The store's SQLite file: its tables, its format version, and what happens when it is damaged.
#pragma once

#include <glib.h>
#include <sqlite3.h>

// Opens or creates the file. A damaged one is renamed to `*aside`, which the caller frees, and replaced; one of a newer
// format is refused. The caller keeps other processes from opening the same file meanwhile.
sqlite3 *database_open(const char *path, char **aside, GError **error);

// Opens a file that exists, without the check for damage, which reads all of it.
sqlite3 *database_open_to_read(const char *path, GError **error);

gboolean database_execute(sqlite3 *self, const char *sql, GError **error);
sqlite3_stmt *database_prepare(sqlite3 *self, const char *sql, GError **error);

// Runs a statement that returns no rows, and makes it ready for the next use.
gboolean database_step(sqlite3_stmt *statement, GError **error);

// Ends the open transaction: commits if `ok`, else rolls back. Returns whether it committed.
gboolean database_end(sqlite3 *self, gboolean ok, GError **error);

// Sets `error` from the last call that failed, and returns FALSE.
gboolean database_fail(sqlite3 *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3, sqlite3_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)
