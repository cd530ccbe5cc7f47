// Stops every other thread where a clone can start it again.
#pragma once

#include "snapshot/text.h"

#include <stdbool.h>

// Waits for a moment at which all other threads sleep in a system call, and parks them. If there is none within two
// seconds, it sets `reason` and leaves them running.
bool park_others(Text *reason);

// In a fresh clone: gives each parked thread a new kernel thread, still parked.
bool park_restart(void);

void park_release(void);
