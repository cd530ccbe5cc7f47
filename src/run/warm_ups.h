// Chooses the tests that snapshots run ahead, so that their clones need not repeat a first test's one-time work.
#pragma once

#include "run/baseline.h"

// Up to `count` guint32 numbers, in the order in which to run them.
GArray *warm_ups_choose(const Baseline *baseline, guint count);
