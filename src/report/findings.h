// The results as text in the style of a compiler's messages. Paths are relative to `folder`, which is absolute.
#pragma once

#include "report/screen_text.h"
#include "store/results.h"

// What needs action, then one line with the counts and the score.
void findings_append_summary(GString *out, const Screen *screen, const Results *results, const char *folder);

// One line for every mutant.
void findings_append_list(GString *out, const Screen *screen, const Results *results, const char *folder);
