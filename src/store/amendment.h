// An earlier run with some of its mutants tried again, as one set of results.
#pragma once

#include "store/results.h"

typedef struct Amendment Amendment;

// `found` has every mutant that is in the retried files now, and `retried` the new verdicts; they share their files.
// `earlier` may be NULL. All three are borrowed.
Amendment *amendment_new(const Results *earlier, const Results *found, const Results *retried);
void amendment_free(Amendment *self);

const Results *amendment_results(const Amendment *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Amendment, amendment_free)
