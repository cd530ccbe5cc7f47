// Ctrl-C, while there are verdicts worth a report. A second one ends allele at once.
#pragma once

#include <glib.h>

void interrupt_catch(void);

// Any thread may ask.
gboolean interrupt_is_pending(void);

// From this moment of the monotonic clock, interrupt_check fails although none is pending. 0 is never.
void interrupt_set_deadline(gint64 moment);

// Fails if one is pending.
gboolean interrupt_check(GError **error);
