// Ends a run: hands its results to the errand, or writes the reports and checks the score.
#pragma once

#include "cli/job.h"
#include "store/store.h"

gboolean conclusion_draw(Job *job, Store *store, GError **error);

// When --since leaves no mutant.
gboolean conclusion_draw_empty(Job *job, GError **error);
