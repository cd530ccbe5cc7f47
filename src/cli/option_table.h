// Every option. Parsing, configuration files, help, the reference, the schema and completions all read this table.
#pragma once

#include "cli/option.h"

// Ends with a row that has no tags.
extern const Option option_table[];

// By its flag or key, in any letter case. NULL if there is none.
const Option *option_table_find(const char *name);

#define FOR_OPTIONS(option) for (const Option *(option) = option_table; (option)->tags; (option)++)
