// One run of every test with no mutant on, and what each test reached in it.
#pragma once

#include "host/station.h"
#include "run/roster.h"
#include "run/selection.h"

typedef struct {
    GArray *hits; // in no order; a site may appear more than once
    gint64 cost_us;
    gint64 own_us;  // without its fixtures
    guint position; // from 1 in the order of starting; 0 if it never started
    gboolean passed;
    char *failure; // NULL unless it failed
    gboolean writes_outside;
} TestRecord;

typedef struct {
    Roster *roster;
    TestRecord *tests;
    GArray *discovery_hits, *fixture_hits; // the latter fell between tests
    gint64 discovery_us, fixture_us;
    gint64 idle_us; // for how long it wanted no processor
    guint64 peak_bytes;
    Writes *writes;
    guint failure_count;
    char *stray_failure; // the first for which no test is to blame, or NULL
} SuitePass;

// The whole suite as `dotnet test` runs it, but for the tests that are left out. Writes the methods that were compiled
// to `record`.
SuitePass *suite_pass_forward(Station *station, const Selection *left_out, const char *record, GError **error);

// Each test as a run of its own, the last first: the last to start in `forward`, or without that the last listed.
// A test that crashes or outlasts the limits has failed.
SuitePass *suite_pass_reverse(Station *station, const SuitePass *forward, const Limits *limits, GError **error);

// Whether the tests ran in the order in which they are listed.
gboolean suite_pass_kept_order(const SuitePass *self);

void suite_pass_free(SuitePass *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SuitePass, suite_pass_free)
