// What each command does, from the first stage to the last.
#pragma once

#include "cli/job.h"

gboolean command_list(Job *job, GError **error);
gboolean command_run(Job *job, GError **error);
