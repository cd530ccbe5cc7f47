// One set of tests against one mutant. A failure is a kill only once nothing else can explain it.
#pragma once

#include "run/court.h"

typedef enum {
    HEARD_UNREACHED,
    HEARD_PASS,
    HEARD_DOUBT, // the tests also fail without the mutant
    // These end a trial.
    HEARD_KILL,
    HEARD_REFUSAL, // it was kept from writing somewhere
    HEARD_CROWD,   // another worker may be the cause of the failure
} Heard;

typedef struct {
    const Court *court;
    const Mutant *mutant;
    Heard heard;
    Attempt last;
    gint companion; // the test to which the mutant's one-time work must fall, or NO_TEST
    gint waverer;   // a test that has failed only with the mutant, but not every time; or NO_TEST
} Hearing;

// Replaces `heard` and `last`. The selection is NULL for the whole suite.
gboolean hearing_hold(Hearing *self, const Selection *selection, guint highest_rung, GError **error);
