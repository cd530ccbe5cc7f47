// Takes a suite's baseline from two passes, one forward and one in reverse.
#pragma once

#include "run/baseline.h"

// Fails if a test does in the suite's own order. A suite without tests gives an empty baseline.
Baseline *baseline_run(const Rig *rig, gboolean in_parallel, GError **error);
