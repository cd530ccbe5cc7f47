// The rewrites of structure that a row of the operator tables cannot say.
#pragma once

#include "mutate/mutation.h"

typedef void Rewrite(const Draft *draft);

Rewrite rewrite_is_pattern, rewrite_negated_condition, rewrite_without_parentheses, rewrite_invariant_case,
    rewrite_call_to_constant, rewrite_empty_initializer, rewrite_empty_block, rewrite_without_format_provider,
    rewrite_without_comparer, rewrite_regex_options;
