// The `cleartexttree` reporter: every folder, file and mutant.
#pragma once

#include "report/verdict_text.h"

void tree_report_append(GString *out, const Screen *screen, const Report *report);
