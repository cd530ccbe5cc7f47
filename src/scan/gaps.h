// The second pass: a notice for each mutant that is trivial, or that the tests do not reach, check or vary.
#pragma once

#include "scan/closure.h"
#include "scan/subject.h"

// The subject must have been read, and be open in its adapter.
gboolean gaps_find(Subject *subject, const Closure *closure, GPtrArray *notices, GError **error);
