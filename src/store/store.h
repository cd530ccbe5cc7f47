// The result store: SQLite in the `.allele` folder, which hides itself from git. Any thread may call a Store.
#pragma once

#include "store/results.h"

typedef struct Store Store;

// Opens or creates the store in `folder` and begins a new run there.
Store *store_open(const char *folder, const char *project_root, GError **error);
void store_free(Store *self);

// Each appends to its list in Results, in one transaction. Strings are copied.
gboolean store_add_files(Store *self, const ResultFile *files, guint count, GError **error);
gboolean store_add_tests(Store *self, const ResultTest *tests, guint count, GError **error);
gboolean store_add_mutants(Store *self, const ResultMutant *mutants, guint count, GError **error);

// Replaces the status, reason, carries_state, killer and tests of the mutant at `index`; reads no other field.
gboolean store_set_verdict(Store *self, guint index, const ResultMutant *verdict, GError **error);

// Reads this run back. The store owns the results, until the next call or store_free.
const Results *store_load(Store *self, GError **error);

// For the other tables of the store.
struct sqlite3 *store_database(const Store *self);

// Where store_open has put a damaged file, or NULL.
const char *store_damaged_path(const Store *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_free)
