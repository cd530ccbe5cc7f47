// Works out integer constants, so that the compiler need not be asked about each `1 << 3` of a flags enum.
#pragma once

#include "mutate/mutation.h"

typedef enum {
    FOLD_OTHER,   // it does not replace an operator on constants
    FOLD_UNKNOWN, // only the compiler can tell whether the value changes
    FOLD_SAME,
    FOLD_DIFFERS,
    FOLD_FITS, // it differs, and is as good a value for its place as the old one
} Fold;

Fold mutation_fold(const Mutation *mutation);
