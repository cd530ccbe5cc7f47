// A clone is short-lived, so what the runtime spends on optimising its code is mostly lost. Only tests that compute for
// long in generic or library code win it back.
#pragma once

#include "run/suite_pass.h"

// Judges by two passes of the same tests.
gboolean optimiser_pays(const SuitePass *with, const SuitePass *without);
