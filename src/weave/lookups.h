// Tells when two swaps of a method's name pose the compiler the same question. Code that builds text has thousands of
// calls to StringBuilder.Append in a few members, none of which can become Prepend.
#pragma once

#include "weave/candidate.h"

// Equal for swaps that look for the same name, from the same type, with the same receiver and arguments. NULL if more
// than that may count. The caller frees it.
char *lookup_key(const Candidate *candidate);

// Whether the compiler has found no method for its new name.
gboolean lookup_has_failed(const Candidate *candidate);
