// Gives each built project what its build and its tests need besides the compiler: its Setup and its Rewriter.
#pragma once

#include "cli/job.h"

// The projects keep them until outfit_remove, which is safe after a failure too.
gboolean outfit_projects(Job *job, GError **error);
void outfit_remove(Job *job);
