// Runs a selection of tests in a host, up to the first failure, and says how that ended.
#pragma once

#include "run/baseline.h"
#include "run/selection.h"

typedef struct {
    ReplyKind ending; // REPLY_DONE if the tests passed; REPLY_LINE if one failed
    gint test;        // the one that failed or was running, by the baseline's numbers; or NO_TEST
    char *message;    // may be NULL
    Selection *started;
    gint64 took_us, test_us; // the latter since that test started
    gboolean was_hurried;    // that test depends on timing, and had to wait for a processor
} Outcome;

// Sets the budget of steps that the selection has, and returns its other limits.
Limits outcome_allow(const Baseline *baseline, const Selection *selection, Switchboard *switchboard);

// `selection` is NULL for the whole suite. A host that has yet to discover the tests may find other rows than the
// baseline did, and then gets all the rows of each selected method.
Outcome outcome_of_run(Host *host, gboolean has_discovered, const Baseline *baseline, const Selection *selection,
                       const Limits *limits);

// Whether the machine may be the cause: the process was ended from outside, or stood still.
gboolean outcome_may_be_accident(const Outcome *self);

// A failure's message, cut short for a report. The caller frees it.
char *outcome_reason(const char *message);

void outcome_clear(Outcome *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, outcome_clear)
