// Gives the scopes that come from a solution the priorities that a scopes file would state.
#pragma once

#include "pr/scopes.h"

// Scopes with changed sources come first. The priority files are those named like a changed test, then the largest.
gboolean priorities_assign(Scopes *scopes, const GArray *touches, const char *top, GError **error);
