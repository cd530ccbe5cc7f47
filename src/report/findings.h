// The results as text in the style of a compiler's messages.
#pragma once

#include "report/verdict_text.h"

// What needs action, then one line with the counts and the score.
void findings_append_summary(GString *out, const Screen *screen, const Report *report);

// One line for every mutant.
void findings_append_list(GString *out, const Screen *screen, const Report *report);

// The list, then the counts and the score.
void findings_append_retried(GString *out, const Screen *screen, const Report *report);

// All that is known of the first mutant: its diff, its tests, and what a test would have to check.
void findings_append_detail(GString *out, const Screen *screen, const Report *report);
