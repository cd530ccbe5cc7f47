// Many survivors at once face the tests that do not reach them, since a mutant can leave state behind that fails such a
// test.
#pragma once

#include "run/court.h"

// The tests for these survivors, who come in so many groups: all quick ones, and as many slow ones as are affordable.
Selection *joint_hearing_tests(const Baseline *baseline, const GPtrArray *survivors, guint group_count);

// It may take out of `mutants` those that have passed.
gboolean joint_hearing_hold(const Court *court, GPtrArray *mutants, const Selection *tests, gboolean *passed,
                            GError **error);
