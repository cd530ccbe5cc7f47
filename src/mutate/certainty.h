// Tells the edits that the compiler need not be asked about: weaving would hide none of their errors, and should meet
// none.
#pragma once

#include "mutate/mutation.h"

gboolean mutation_is_sure(const Mutation *mutation, gboolean must_be_constant);
