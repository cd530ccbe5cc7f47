// xUnit takes the same settings from three files. Its drivers read only xunit.runner.json, so all go into that.
#pragma once

#include "setup/run_settings.h"
#include "setup/text_file.h"

// The assembly's xunit.runner.json, overridden by the xUnit sections of the other two, which may be NULL. NULL if they
// add nothing.
json_object *xunit_settings_merge(const char *assembly, const RunSettings *run_settings, json_object *test_config);
