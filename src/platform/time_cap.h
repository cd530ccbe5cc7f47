// Ends allele when its time is up, whatever it is doing. It needs no thread.
#pragma once

#include <glib.h>

// If interrupts are being caught at that time, allele gets one, and half a minute to wind up.
// Otherwise, or after that, it prints `message` and exits with `code`.
void time_cap_start(guint seconds, const char *message, int code);

// Returns whether the time was up.
gboolean time_cap_stop(void);
