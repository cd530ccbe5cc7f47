// Gives one mutant its verdict from one suite.
#pragma once

#include "run/court.h"

gboolean trial_run(const Court *court, const Mutant *mutant, Verdict *verdict, GError **error);
