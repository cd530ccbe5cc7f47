// Keeps the woven text within what a compiler can bear. Every switch copies the code that it stands around, so a long
// chain such as `a + b + ...` would grow with the square of its length, and nest as deeply as it is long.
#pragma once

#include "weave/candidate.h"

enum { MOST_NESTED_SWITCHES = 500, MOST_MUTANTS_PER_SWITCH = 500, MOST_COPIED_BYTES_PER_MEMBER = 4 * 1024 * 1024 };

// Moves the candidates that exceed a limit to RUNG_NONE. Those with the shortest copies stay.
void budget_apply(const FileCandidates *file);
