// Verdicts that are kept for later runs, each with what it rests on. No key holds a path or a time, so the store may
// be moved. One thread at a time may use them.
#pragma once

#include "base/digest.h"
#include "store/store.h"

typedef struct {
    Digest basis;   // the facts that held when it was reached
    Digest subject; // the mutant, with the code around it
    Status status;
    char *reason;
    gint killer;      // a fact of the basis, or NO_TEST
    guint killer_row; // among the tests of that fact
    GBytes *ran;      // an index set of the facts that it rests on; NULL if it rests on all
    Digest cleared;   // of a survivor: the code and tests with which it last faced the whole suite; or 0
} Precedent;

void precedent_clear(Precedent *self);

// Those of one suite.
typedef struct Precedents Precedents;

// Borrows the store.
Precedents *precedents_open(Store *store, Digest suite, GError **error);
void precedents_free(Precedents *self);

// Keeps a basis. Past a limit it forgets those that have been unused for longest, and their verdicts.
gboolean precedents_add_basis(Precedents *self, Digest basis, GBytes *facts, GError **error);

// NULL if it is gone.
GBytes *precedents_get_basis(Precedents *self, Digest basis);
gboolean precedents_touch_basis(Precedents *self, Digest basis, GError **error);

// With its verdicts.
gboolean precedents_forget_basis(Precedents *self, Digest basis, GError **error);

// FALSE if the mutant with this id has none.
gboolean precedents_get(Precedents *self, const char *id, Precedent *precedent);

// NULL forgets the mutant's precedent.
gboolean precedents_put(Precedents *self, const char *id, const Precedent *precedent, GError **error);
gboolean precedents_set_cleared(Precedents *self, const char *id, Digest cleared, GError **error);

// Forgets a mutant's precedents in every suite.
gboolean precedents_overrule(Store *store, const char *id, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Precedent, precedent_clear)
