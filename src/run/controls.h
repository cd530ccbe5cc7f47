// Runs with no mutant on. A failure under a mutant counts only if the same tests pass without it, from the same rung.
// The workers of a suite share what is known.
#pragma once

#include "run/ladder.h"

typedef struct Controls Controls;

Controls *controls_new(const Baseline *baseline);
void controls_free(Controls *self);

// Whether the tests that a failed attempt got to pass without a mutant.
gboolean controls_check(Controls *self, Ladder *ladder, const Attempt *failed, const Selection *selection,
                        gboolean *passes, GError **error);

// Whether the test reaches the mutant when it runs alone, and so has to do all of its one-time work itself.
gboolean controls_reach_alone(Controls *self, Ladder *ladder, guint32 test, const Mutant *mutant, gboolean *reaches,
                              GError **error);

// The position of the last test that is known to fail without its predecessors, or 0.
guint controls_last_dependent(Controls *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Controls, controls_free)
