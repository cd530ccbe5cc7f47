// Learns which members the changed tests run, before any mutant is made: from one pass of their suite over code that
// has probes and nothing else.
#pragma once

#include "cli/job.h"

// Adds those members to the job's scope. Without --since, or without changed tests, it does nothing.
gboolean scouting_widen_scope(Job *job, GError **error);
