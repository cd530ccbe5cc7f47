// Ctrl-C, while there are verdicts worth a report. A second one ends allele at once.
#pragma once

#include <glib.h>

void interrupt_catch(void);

// Any thread may ask.
gboolean interrupt_is_pending(void);

// Fails if one is pending.
gboolean interrupt_check(GError **error);
