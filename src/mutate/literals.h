// The rewrites that compute a new value for a literal or a constant.
#pragma once

#include "mutate/rewrites.h"

Rewrite rewrite_string, rewrite_number, rewrite_constants, rewrite_nullable_literal, rewrite_null;
