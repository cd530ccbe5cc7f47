// What a test would have to do to kill a mutant, in one sentence.
#pragma once

#include "store/results.h"

// NULL unless it survived or is not covered. The caller frees it.
char *advice_for(const Results *results, const ResultMutant *mutant);
