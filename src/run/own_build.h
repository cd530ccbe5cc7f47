// Tries a mutant that has a build of its own: against the whole suite, in a new process.
#pragma once

#include "run/trial.h"
#include "weave/rebuilder.h"

// Leaves the verdict as it is if the build changes nothing that the mutant's switches do not. Needs no ladder.
gboolean own_build_try(Rebuilder *rebuilder, const Rig *rig, const Court *court, const Mutant *mutant, Verdict *verdict,
                       GError **error);
