// Compiles a surveyed project with all of its mutants behind switches.
#pragma once

#include "weave/survey.h"

// Writes the assembly to `path`, and gives each woven mutant its site. Sites are numbered from `*site_count` on.
gboolean weave_project(Adapter *adapter, Survey *survey, const char *switch_runtime, const char *path,
                       guint *site_count, GError **error);
