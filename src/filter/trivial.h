// Mutations that provably change nothing that a test could see.
#pragma once

#include "mutate/mutation.h"

// The proof in a sentence, or NULL.
const char *trivial_reason(const Mutation *mutation);
