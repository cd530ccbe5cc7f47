// Weaves the job's mutants, tries them against its suites, and concludes.
#pragma once

#include "cli/job.h"

gboolean trying_run(Job *job, GError **error);
