// The conditions that rows of the operator tables name. Each is a Guard, asked about a node of its row's kind.
#pragma once

#include "compiler/syntax.h"

typedef gboolean GuardFunction(const Tree *tree, const Node *node);

// Operands
GuardFunction is_arithmetic, has_bool_operands, has_no_bool_operands, has_integral_operands, sign_matters,
    is_sum_in_product;

// Conditions and fallbacks
GuardFunction has_plain_condition, tests_no_pattern_variable, has_different_branches, can_be_forced,
    falls_back_to_value, falls_back_to_maybe_null, can_lose_fallback;

// Literals and initializers
GuardFunction has_children, has_no_children, is_free_text, has_nullable_target, initializes_variable,
    has_collection_initializer, has_object_initializer, is_empty_with_default;

// Library members
GuardFunction is_member_call, is_not_called, calls_enumerable, calls_math, uses_string, has_string_receiver,
    reads_string_comparison, reads_string_comparer, reads_culture, is_regex_options;

// Statements
GuardFunction assigns_nothing, is_outside_switch, is_free_return, is_void_call, is_early_return, leaves_loop,
    is_spare_throw, can_be_emptied;
