// One suite in a campaign.
#pragma once

#include "host/station.h"
#include "mutate/catalog.h"
#include "reuse/reuse.h"
#include "run/baseline.h"

// What one suite says of one mutant.
typedef struct {
    Status status; // Pending until it has said anything
    const char *reason;
    gint killer;        // by the baseline's numbers
    gboolean is_needed; // the mutant is to face this suite
    gboolean is_final;  // for a survivor: it has also faced the tests that do not reach it
} Ruling;

typedef struct {
    Rig *rig;
    Baseline *baseline;
    guint first_test; // the number of its test 0 in the results
    Ruling *rulings;  // by the mutant's index; NULL until front_open
    gint *forecasts;  // likewise
    Reuse *reuse;
} Front;

// Takes the rig and the baseline.
Front *front_new(Rig *rig, Baseline *baseline, guint first_test);
void front_free(Front *self);

// Decides which of the mutants are to face it. Without `uses_coverage`, that is all that its build holds.
void front_open(Front *self, const GPtrArray *mutants, gboolean uses_coverage);

gboolean front_store_tests(const Front *self, Store *store, const char *root, GError **error);

// Appends to an array of guint32 the tests that reach the mutant, by their numbers in the results. Tells whether it
// carries state.
gboolean front_append_coverage(const Front *self, const Mutant *mutant, GArray *tests);
