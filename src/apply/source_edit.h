// Pastes a mutant into the bytes of a source file, whatever its encoding, and takes it out again.
#pragma once

#include "store/results.h"

// `source` is the text that the compiler read. NULL if `bytes` do not hold that text.
GBytes *source_edit_apply(GBytes *bytes, const char *source, const ResultMutant *mutant);

// Reverses the step from `original` to `edited` in `bytes`, which may have other changes too. NULL unless the edited
// lines are there exactly once.
GBytes *source_edit_revert(GBytes *bytes, GBytes *original, GBytes *edited);
