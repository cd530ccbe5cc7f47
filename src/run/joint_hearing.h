// Many survivors at once face the tests that do not reach them, since a mutant can leave state behind that fails such a
// test.
#pragma once

#include "run/court.h"

enum { LARGEST_GROUP = 32 };

// Deals the survivors, given in the order of the source, into arrays of Mutants.
GPtrArray *joint_hearing_groups(const GPtrArray *survivors);

// The tests for these survivors, who come in so many groups: all quick ones, and as many slow ones as are affordable.
Selection *joint_hearing_tests(const Baseline *baseline, const GPtrArray *survivors, guint group_count);

// It may take out of `mutants` those that have passed.
gboolean joint_hearing_hold(const Court *court, GPtrArray *mutants, const Selection *tests, gboolean *passed,
                            GError **error);
