// Runs with no mutant on. A failure under a mutant counts only if the same tests pass without it, from the same rung.
// The workers of a suite share what is known.
#pragma once

#include "run/solos.h"

typedef struct Controls Controls;

Controls *controls_new(const Baseline *baseline);
void controls_free(Controls *self);

// Runs the tests that a failed attempt got to, without a mutant. `*culprit` is the one that failed then, or NO_TEST.
gboolean controls_run(Ladder *ladder, const Attempt *failed, const Selection *selection, gboolean *passes,
                      gint *culprit, GError **error);

// What is on record for these tests: FALSE if nothing is.
gboolean controls_recall(Controls *self, const Attempt *failed, const Selection *selection, gboolean *passes);

void controls_record(Controls *self, const Attempt *failed, const Selection *selection, gboolean passes);

// Learns why a test fails in some selections. If it fails alone it needs its predecessors. If not it is touchy: what
// some other test leaves behind disturbs it.
gboolean controls_blame(Controls *self, Ladder *ladder, guint32 test, GError **error);

// Moves the touchy ones out of `tests`, and returns them. A test that a dependent one may need stays.
Selection *controls_take_touchy(Controls *self, Selection *tests);

Solos *controls_solos(const Controls *self);

// The position of the last test that is known to fail without its predecessors, or 0.
guint controls_last_dependent(Controls *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Controls, controls_free)
