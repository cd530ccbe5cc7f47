// Finds the survivors that compile to the same code as the original.
#pragma once

#include "weave/survey.h"

// Adds each such Mutant of the survey to `equivalent`, once.
gboolean equivalence_find(Adapter *adapter, const Survey *survey, GPtrArray *equivalent, GError **error);
