// One worker's snapshots of a test host, each later than the one below it: before any of the user's code, after
// discovery, and after warm-up tests. A mutant may start from any that was taken before its site was first reached.
#pragma once

#include "mutate/catalog.h"
#include "run/outcome.h"

// The lowest rung is no snapshot, and always there. Each one above discovery has run one more warm-up test.
enum { LADDER_NEW_PROCESS, LADDER_STARTED, LADDER_DISCOVERED, LADDER_TOP = LADDER_DISCOVERED + 2 };

typedef struct Ladder Ladder;

// The thread that makes a ladder must be the one to use and free it. Without `clones` it has no snapshots.
Ladder *ladder_new(const Rig *rig, const Baseline *baseline, gboolean clones, GError **error);
void ladder_free(Ladder *self);

// Why there are no snapshots although they were asked for, or NULL.
const char *ladder_refusal(const Ladder *self);

// The latest rung for this mutant and these tests. The selection is NULL for the whole suite.
guint ladder_rung_for(const Ladder *self, const Mutant *mutant, const Selection *selection);

typedef struct {
    Outcome outcome;
    guint rung;           // lower than the one asked for, if that is gone
    gboolean was_reached; // the mutant's switch was evaluated, or it has none
} Attempt;

// Runs tests in a process of their own, with the mutant on unless it is NULL. If `hits` is not NULL, it receives all
// that they reached.
gboolean ladder_attempt(Ladder *self, guint rung, const Mutant *mutant, const Selection *selection, Attempt *attempt,
                        GArray *hits, GError **error);

void attempt_clear(Attempt *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ladder, ladder_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Attempt, attempt_clear)
