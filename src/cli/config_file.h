// Reads allele.json, or Stryker.NET's configuration file as it is.
#pragma once

#include "cli/options.h"

// Reads the file that --config-file names, or else the first with a usual name in `folder` ("" is the current one).
// Sets `config_file` to it. It passes over what the command line has set, and what the command does not take.
gboolean config_file_apply(Options *options, const char *folder, GError **error);
