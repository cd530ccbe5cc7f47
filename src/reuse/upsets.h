// Tells whether the user has built or edited while a run went on. Its workers may then have met other files than those
// that its facts describe.
#pragma once

#include "reuse/inquiry.h"

// Changes when any of these Projects is compiled again.
Digest upsets_stamp_build(const GPtrArray *projects);

// The name of what has changed, or NULL. `began_ns` is when the first test ran.
const char *upsets_find(const Premises *premises, gint64 began_ns);
