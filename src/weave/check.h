// Asks the compiler about mutations as plain text edits, which is what decides whether they compile.
#pragma once

#include "weave/candidate.h"

// Fills in `is_checked`, `error` and `retypes`. The Candidates are grouped by file and ordered by node.
gboolean check_candidates(Adapter *adapter, const GPtrArray *candidates, GError **error);
