// Each site has a gate: a static counter of the visits that may pass without a call. Debug builds inline nothing, and a
// call at every site makes tight loops many times slower.
#pragma once

#include <glib.h>

// Appends a condition that counts a visit to the site, and holds if the active mutant is there.
void gates_append_visit(GString *code, guint site);

// Appends the classes with the gates of the sites from `first` to before `end`.
void gates_append_classes(GString *code, guint first, guint end);
