// A lock is an open transaction on an empty database, so it works wherever the store does.
#include "store/store_lock.h"

#include "base/error.h"
#include "store/database.h"

enum { WAIT_MILLISECONDS = 60 * 1000 };

struct StoreLock {
    sqlite3 *database;
};

static int take(const char *path, int flags, int wait_milliseconds, sqlite3 **database) {
    int code = sqlite3_open_v2(path, database, SQLITE_OPEN_READWRITE | flags, NULL);
    if (code != SQLITE_OK)
        return code;
    sqlite3_busy_timeout(*database, wait_milliseconds);
    return sqlite3_exec(*database, "PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE", NULL, NULL, NULL);
}

StoreLock *store_lock_new(const char *path, GError **error) {
    g_autoptr(StoreLock) self = g_new0(StoreLock, 1);
    int code = take(path, SQLITE_OPEN_CREATE, WAIT_MILLISECONDS, &self->database);
    if (code == SQLITE_OK)
        return g_steal_pointer(&self);
    fail(error, EXIT_FAULT, "Cannot lock %s: %s. Check that its folder is writable, or delete the file.", path,
         sqlite3_errstr(code));
    return NULL;
}

void store_lock_free(StoreLock *self) {
    if (!self)
        return;
    sqlite3_close(self->database);
    g_free(self);
}

gboolean store_lock_is_held(const char *path) {
    g_autoptr(sqlite3) database = NULL;
    return take(path, 0, 0, &database) == SQLITE_BUSY;
}
