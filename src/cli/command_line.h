// Reads the command line.
#pragma once

#include "cli/options.h"

// `words` ends with NULL, and starts after the program's name.
Options *command_line_parse(char *const *words, GError **error);
