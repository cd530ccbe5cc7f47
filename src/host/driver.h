// Which of the test host's drivers runs a test project.
#pragma once

#include "project/project.h"

// Its name, such as "Xunit2". Fails if the project's output holds no test framework.
const char *driver_for(const Project *tests, GError **error);
