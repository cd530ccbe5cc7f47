#include "store/precedents.h"

#include "store/database.h"

#define BASES_KEPT "32"
#define NEXT_USE "(SELECT ifnull(max(used), 0) + 1 FROM bases)"

typedef enum {
    ADD_BASIS,
    PRUNE,
    GET_BASIS,
    TOUCH_BASIS,
    FORGET_BASIS,
    GET,
    PUT,
    FORGET,
    SET_CLEARED,
    QUERY_COUNT
} Query;

// ?1 is always the suite.
static const char *const queries[QUERY_COUNT] = {
    [ADD_BASIS] = "INSERT INTO bases VALUES (?1, ?2, " NEXT_USE
                  ", ?3) ON CONFLICT (suite, id) DO UPDATE SET used = excluded.used",
    [PRUNE] = "DELETE FROM bases WHERE suite = ?1 AND id NOT IN"
              " (SELECT id FROM bases WHERE suite = ?1 ORDER BY used DESC LIMIT " BASES_KEPT ")",
    [GET_BASIS] = "SELECT facts FROM bases WHERE suite = ?1 AND id = ?2",
    [TOUCH_BASIS] = "UPDATE bases SET used = " NEXT_USE " WHERE suite = ?1 AND id = ?2",
    [FORGET_BASIS] = "DELETE FROM bases WHERE suite = ?1 AND id = ?2",
    [GET] = "SELECT basis, subject, status, reason, killer, killer_row, ran, cleared FROM precedents"
            " WHERE suite = ?1 AND mutant = ?2",
    // Another run may have pruned the basis.
    [PUT] = "REPLACE INTO precedents SELECT ?1, ?2, id, ?4, ?5, ?6, ?7, ?8, ?9, ?10 FROM bases WHERE suite = ?1 AND id "
            "= ?3",
    [FORGET] = "DELETE FROM precedents WHERE suite = ?1 AND mutant = ?2",
    [SET_CLEARED] = "UPDATE precedents SET cleared = ?3 WHERE suite = ?1 AND mutant = ?2",
};

struct Precedents {
    sqlite3_stmt *statements[QUERY_COUNT];
};

void precedent_clear(Precedent *self) {
    g_clear_pointer(&self->reason, g_free);
    g_clear_pointer(&self->ran, g_bytes_unref);
}

static void bind_digest(sqlite3_stmt *statement, int parameter, Digest digest) {
    sqlite3_bind_int64(statement, parameter, (sqlite3_int64)digest);
}

static void bind_bytes(sqlite3_stmt *statement, int parameter, GBytes *bytes) {
    if (bytes)
        sqlite3_bind_blob64(statement, parameter, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                            SQLITE_TRANSIENT);
    else
        sqlite3_bind_null(statement, parameter);
}

static GBytes *bytes_at(sqlite3_stmt *row, int column) {
    const void *bytes = sqlite3_column_blob(row, column);
    return bytes ? g_bytes_new(bytes, (gsize)sqlite3_column_bytes(row, column)) : NULL;
}

Precedents *precedents_open(Store *store, Digest suite, GError **error) {
    Precedents *self = g_new0(Precedents, 1);
    for (Query query = 0; query < QUERY_COUNT; query++) {
        if (!(self->statements[query] = database_prepare(store_database(store), queries[query], error))) {
            precedents_free(self);
            return NULL;
        }
        bind_digest(self->statements[query], 1, suite);
    }
    return self;
}

void precedents_free(Precedents *self) {
    for (Query query = 0; query < QUERY_COUNT; query++)
        sqlite3_finalize(self->statements[query]);
    g_free(self);
}

static sqlite3_stmt *about_basis(const Precedents *self, Query query, Digest basis) {
    bind_digest(self->statements[query], 2, basis);
    return self->statements[query];
}

static sqlite3_stmt *about_mutant(const Precedents *self, Query query, const char *id) {
    sqlite3_bind_text(self->statements[query], 2, id, -1, SQLITE_TRANSIENT);
    return self->statements[query];
}

gboolean precedents_add_basis(Precedents *self, Digest basis, GBytes *facts, GError **error) {
    sqlite3_stmt *add = about_basis(self, ADD_BASIS, basis);
    bind_bytes(add, 3, facts);
    return database_step(add, error) && database_step(self->statements[PRUNE], error);
}

GBytes *precedents_get_basis(Precedents *self, Digest basis) {
    sqlite3_stmt *query = about_basis(self, GET_BASIS, basis);
    GBytes *facts = sqlite3_step(query) == SQLITE_ROW ? bytes_at(query, 0) : NULL;
    sqlite3_reset(query);
    return facts;
}

gboolean precedents_touch_basis(Precedents *self, Digest basis, GError **error) {
    return database_step(about_basis(self, TOUCH_BASIS, basis), error);
}

gboolean precedents_forget_basis(Precedents *self, Digest basis, GError **error) {
    return database_step(about_basis(self, FORGET_BASIS, basis), error);
}

gboolean precedents_get(Precedents *self, const char *id, Precedent *precedent) {
    sqlite3_stmt *row = about_mutant(self, GET, id);
    gboolean is_found = sqlite3_step(row) == SQLITE_ROW;
    if (is_found)
        *precedent = (Precedent){
            .basis = (Digest)sqlite3_column_int64(row, 0),
            .subject = (Digest)sqlite3_column_int64(row, 1),
            .status = status_named((const char *)sqlite3_column_text(row, 2)),
            .reason = g_strdup((const char *)sqlite3_column_text(row, 3)),
            .killer = sqlite3_column_int(row, 4),
            .killer_row = (guint)sqlite3_column_int(row, 5),
            .ran = bytes_at(row, 6),
            .cleared = (Digest)sqlite3_column_int64(row, 7),
        };
    sqlite3_reset(row);
    return is_found && precedent->status < STATUS_COUNT;
}

gboolean precedents_put(Precedents *self, const char *id, const Precedent *precedent, GError **error) {
    if (!precedent)
        return database_step(about_mutant(self, FORGET, id), error);
    sqlite3_stmt *put = about_mutant(self, PUT, id);
    bind_digest(put, 3, precedent->basis);
    bind_digest(put, 4, precedent->subject);
    sqlite3_bind_text(put, 5, status_name(precedent->status), -1, SQLITE_STATIC);
    sqlite3_bind_text(put, 6, precedent->reason, -1, SQLITE_TRANSIENT);
    sqlite3_bind_int(put, 7, precedent->killer);
    sqlite3_bind_int64(put, 8, precedent->killer_row);
    bind_bytes(put, 9, precedent->ran);
    bind_digest(put, 10, precedent->cleared);
    return database_step(put, error);
}

gboolean precedents_set_cleared(Precedents *self, const char *id, Digest cleared, GError **error) {
    sqlite3_stmt *update = about_mutant(self, SET_CLEARED, id);
    bind_digest(update, 3, cleared);
    return database_step(update, error);
}

gboolean precedents_overrule(Store *store, const char *id, GError **error) {
    g_autoptr(sqlite3_stmt) removal = database_prepare(
        store_database(store), "DELETE FROM precedents WHERE suite IN (SELECT suite FROM bases) AND mutant = ?", error);
    if (removal)
        sqlite3_bind_text(removal, 1, id, -1, SQLITE_STATIC);
    return removal && database_step(removal, error);
}
