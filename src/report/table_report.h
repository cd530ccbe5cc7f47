// The `cleartext` reporter: a row of counts for each file.
#pragma once

#include "report/verdict_text.h"

void table_report_append(GString *out, const Screen *screen, const Report *report);
