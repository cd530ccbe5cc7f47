// Carries out one row of the operator tables at one node.
#pragma once

#include "mutate/mutation.h"

gboolean rule_takes_kind(const Rule *rule, Kind kind);

// The draft's node must be of a kind that its rule takes.
void rule_apply(const Draft *draft);
