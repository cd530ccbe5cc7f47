// Shapes of code in which a rule's edit is not expected to compile. Each is asked about the node that is replaced.
//
// A guard declines on its own word. These are rules of thumb, with exceptions such as dead code, so an edit is dropped
// only once the compiler has refused it too.
#pragma once

#include "mutate/guards.h"

GuardFunction binds_for_later, operand_binds_for_later, condition_declares_for_later, joins_alternatives,
    is_needed_exit;
