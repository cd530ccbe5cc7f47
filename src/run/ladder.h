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

typedef struct {
    const Mutant *const *mutants; // those that are on
    guint mutant_count;
    const Selection *selection; // NULL for the whole suite
    guint highest_rung;
    GArray *hits; // if not NULL, receives all that the tests reached
} Request;

// The latest rung that will do.
guint ladder_rung_for(const Ladder *self, const Request *request);

typedef struct {
    Outcome outcome;
    guint rung;           // lower than the one asked for, if that is gone
    gboolean was_reached; // each mutant's switch was evaluated, or it has none
    char *refused_path;   // the first that it was kept from writing, or NULL
} Attempt;

// Runs tests in a process of their own. Fails on Ctrl-C, and when the disk is too full to believe a failure.
gboolean ladder_attempt(Ladder *self, const Request *request, Attempt *attempt, GError **error);
void attempt_clear(Attempt *self);

// For how long, since the last call, its processes have wanted no processor.
gint64 ladder_take_idle_us(Ladder *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ladder, ladder_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Attempt, attempt_clear)
