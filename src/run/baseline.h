// What a suite does with no mutant on: which tests reach which sites, and at what cost.
#pragma once

#include "run/suite_pass.h"

// A test that takes longer is worth leaving out where that can be done.
enum { SLOW_TEST_US = 100 * 1000 };

// How far one failure of a test can be believed.
typedef enum {
    TRUST_FULL,
    TRUST_IF_REPEATED,  // it may depend on chance or on the date
    TRUST_IF_UNHURRIED, // it may depend on timing, so the same holds only if it had a processor when it wanted one
    TRUST_IF_ALONE,     // it may share a port or a file with other workers
    TRUST_FLAKY,        // it has both passed and failed with no mutant on
} Trust;

typedef struct {
    gint64 cost_us;  // its lower time, so without what only the first test pays
    gint64 worst_us; // its higher time
    gint64 steps;
    guint site_count;
    guint position;        // in the suite's own order
    gboolean runs;         // it is neither skipped nor explicit
    gboolean is_unsteady;  // its loops run for a varying number of rounds, as a spin wait does
    gboolean is_dependent; // it failed in reverse order
    gboolean has_lapsed;   // it failed in an earlier pass
    Trust trust;
} Test;

typedef struct {
    GArray *tests;          // ascending; NULL if there are none
    gint first_test;        // the one that reaches it first in the suite's own order, or NO_TEST
    gboolean carries_state; // its hits depend on the order of the tests, or fall outside them
} Reach;

typedef struct {
    Roster *roster;
    Test *tests;
    guint test_count, running_count;
    Reach *sites;
    guint site_count;
    gint64 setup_us, setup_steps; // of discovery and fixtures
    gint64 shared_steps;          // those that moved from one test to another when the order changed
    gint64 idle_us;               // of the whole suite
    gint64 patience_us;           // --additional-timeout, or 0
    gdouble clock_factor;         // --timeout-ratio, or 0
    guint64 peak_bytes;
    Selection *left_out; // the tests that fail anyway
    Writes *writes;      // those outside its station; NULL if mutants are not to be confined
    gint64 began_ns;     // since 1970
    gboolean skips_optimiser;
    char *record; // the file of the methods that were compiled
} Baseline;

// Compares the two passes. `reverse` may be NULL, and then every site is taken to carry state.
Baseline *baseline_new(const SuitePass *forward, const SuitePass *reverse, guint site_count);
void baseline_free(Baseline *self);

// A station for mutants, set up by what the suite has been seen to need.
Station *baseline_new_station(const Baseline *self, const Rig *rig, GError **error);

gint64 baseline_cost_us(const Baseline *self, const Selection *tests);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Baseline, baseline_free)
