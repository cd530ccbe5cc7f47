// Guesses, from the words in their code, which tests may fail for reasons other than a mutant. A wrong guess costs
// only time, as their kills are repeated.
#pragma once

#include "mutate/catalog.h"
#include "run/baseline.h"

// Lowers the trust in tests by their own files, and by the members under test that they reach.
void suspects_mark(Baseline *baseline, Catalog *catalog);

// What a failure's message suggests.
Trust suspects_judge_message(const char *message);
