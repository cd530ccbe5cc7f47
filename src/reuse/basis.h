// The facts that the verdicts of one suite may rest on in one run: a digest of each method, test, type and file.
#pragma once

#include "base/digest.h"

// What a change of the fact does to a stored verdict. The numbers are stored.
typedef enum {
    FACT_FIXED,   // ends it, since nothing tells when this is used
    FACT_MEMBER,  // ends it if the member's probe was hit
    FACT_TEST,    // ends it if the test ran
    FACT_SOURCES, // ends it only if no trace says what ran, as for a mutant with a build of its own
    FACT_LOOSE,   // is fixed while it lasts, but may come or go, since other facts change if it is used
} FactKind;

typedef struct {
    Digest key, digest;
    FactKind kind;
    const char *name; // for the user
} Fact;

typedef struct Basis Basis;

Basis *basis_new(void);
void basis_free(Basis *self);

// Returns its index. The name is copied. If `key` is 0, the name is the key too.
guint basis_add(Basis *self, FactKind kind, const char *name, Digest key, Digest digest);

guint basis_length(const Basis *self);
Fact *basis_at(const Basis *self, guint index);

// Of all the code and tests, however they are probed.
Digest basis_digest(const Basis *self);

// Without the names.
GBytes *basis_pack(const Basis *self);

enum { NO_FACT = -1 };

// How a basis differs from an earlier one.
typedef struct {
    const char *obstacle;                  // the name of a fixed fact that has changed, or NULL
    gboolean has_any_change, has_new_test; // the latter includes a changed one
    guint earlier_count;
    gboolean *has_changed; // by the earlier index
    gint *present;         // by the earlier index: the present one, or NO_FACT
    gint *earlier;         // the other way
} Difference;

// The result borrows from `self`.
Difference *basis_compare(const Basis *self, GBytes *earlier);
void difference_free(Difference *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Basis, basis_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Difference, difference_free)
