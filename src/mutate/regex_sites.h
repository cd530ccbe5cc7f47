// Finds the patterns of regular expressions in C#, and proposes their mutants as string literals.
#pragma once

#include "mutate/mutation.h"

// At a `new Regex`, a static call of Regex, [GeneratedRegex] or [RegularExpression]. Elsewhere it does nothing.
void rewrite_regex(const Draft *draft);
