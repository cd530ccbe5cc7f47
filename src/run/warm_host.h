// The portable path: one lasting process in which mutant after mutant is switched on. What earlier tests left in it
// could hide a mutant, so it can only kill. Every other mutant gets a new process.
#pragma once

#include "run/court.h"

typedef struct WarmHost WarmHost;

WarmHost *warm_host_new(const Rig *rig, const Baseline *baseline, GError **error);
void warm_host_free(WarmHost *self);

// Leaves the verdict as it is unless the kill is sure. Needs no ladder.
gboolean warm_host_try(WarmHost *self, const Court *court, const Mutant *mutant, Verdict *verdict, GError **error);
