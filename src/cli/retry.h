// --mutant and --survivors: tries those again, and stores the latest run with their new verdicts in it.
#pragma once

#include "cli/job.h"

gboolean retry_run(Job *job, GError **error);
