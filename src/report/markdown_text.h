// Puts text that is not ours into GitHub's Markdown as a code span, where it can be no link, mention or markup.
// It takes one line, and is cut short if it is long. Empty text gives nothing.
#pragma once

#include <glib.h>

void markdown_append_code(GString *out, const char *text);

// The same within a table's cell.
void markdown_append_cell(GString *out, const char *text);
