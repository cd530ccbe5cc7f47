// One worker's snapshots of a test host, each later than the one below it: before any of the user's code, after
// discovery, and after warm-up tests. A mutant may start from any that was taken before its site was first reached.
#pragma once

#include "mutate/catalog.h"
#include "run/lesson.h"
#include "run/outcome.h"

// The lowest rung is no snapshot, and always there. Each one above discovery has run one more warm-up test.
enum { LADDER_NEW_PROCESS, LADDER_STARTED, LADDER_DISCOVERED, LADDER_TOP = LADDER_DISCOVERED + 2 };

typedef struct {
    Host *snapshot;
    const WorkspaceState *files;
    guint32 test; // the warm-up test that it ran
    Lesson lesson;
} Step;

typedef struct {
    const Baseline *baseline;
    Station *station;
    Step rungs[LADDER_TOP + 1];
    guint top;
    guint8 *last_rung; // for each site: the last rung that has not reached it
    guint rebuilds;
    char *refusal;       // why there are no snapshots although they were asked for, or NULL
    struct Trace *trace; // receives the attempts with a mutant on; may be NULL
    gint64 idle_us;      // for how long its processes have wanted no processor
} Ladder;

// The thread that makes a ladder must be the one to use and free it. Without `clones` it has no snapshots.
Ladder *ladder_new(const Rig *rig, const Baseline *baseline, gboolean clones, GError **error);
void ladder_free(Ladder *self);

typedef struct {
    const Mutant *const *mutants; // those that are on
    guint mutant_count;
    const Selection *selection; // NULL for the whole suite
    guint highest_rung;
    GArray *hits; // if not NULL, receives all that the tests reached
} Request;

// The latest rung that will do.
guint ladder_rung_for(const Ladder *self, const Request *request);

// Replaces snapshots that have died.
gboolean ladder_rebuild(Ladder *self, GError **error);

gboolean ladder_teach(Ladder *self, guint rung, const char *lesson, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ladder, ladder_free)
