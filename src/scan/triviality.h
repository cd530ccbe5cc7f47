// The mutants that are not worth a test. Beyond the proofs of filter/trivial.h, the scan goes by policy too.
#pragma once

#include "mutate/mutation.h"

// The first reason that holds, as a sentence; or NULL.
const char *triviality_reason(const Tree *tree, const Mutation *mutation);
