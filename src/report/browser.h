// --open-report. A browser that does not start is worth a note, but fails no run.
#pragma once

#include "report/console.h"

// An absolute path, or a web address.
void browser_open(Console *console, const char *target);
