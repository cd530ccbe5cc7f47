// Every option. Parsing, configuration files, help, the reference, the schema and completions all read this table.
#pragma once

#include "cli/option.h"

// Ends with a row that has no tags.
extern const Option option_table[];

#define FOR_OPTIONS(option) for (const Option *option = option_table; (option)->tags; (option)++)
