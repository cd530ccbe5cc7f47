// A forward pass of a suite and, if that has no failure, a pass in the exact reverse of its order. The second
// also tries how the suite does without the runtime's optimiser.
#pragma once

#include "run/suite_pass.h"

typedef struct {
    SuitePass *forward;
    SuitePass *reverse; // NULL if there is none to compare
    char *record;
    gboolean skips_optimiser; // the reverse pass did without it, and showed that to be no worse
} PassPair;

// With `in_parallel` it bets on the listed order, and starts both at once.
gboolean pass_pair_run(PassPair *self, const Rig *rig, const Selection *left_out, gboolean in_parallel, GError **error);
void pass_pair_clear(PassPair *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PassPair, pass_pair_clear)
