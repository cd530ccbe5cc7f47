// One run of some tests in a process of their own, taken from a ladder.
#pragma once

#include "run/ladder.h"

typedef struct {
    Outcome outcome;
    guint rung;           // lower than the one asked for, if that is gone
    gboolean was_reached; // each mutant's switch was evaluated, or it has none
    char *refused_path;   // the first that it was kept from writing, or NULL
} Attempt;

// Fails on Ctrl-C, and when the disk is too full to believe a failure.
gboolean attempt_run(Attempt *self, Ladder *ladder, const Request *request, GError **error);
void attempt_clear(Attempt *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Attempt, attempt_clear)
