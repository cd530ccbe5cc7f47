// The options in the shape of allele.json. The caller frees the texts.
#pragma once

#include "cli/options.h"

// A file that sets what the user has set.
char *option_json_settings(const Options *options);

// The JSON schema of such a file.
char *option_json_schema(void);
