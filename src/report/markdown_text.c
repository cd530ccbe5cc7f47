#include "report/markdown_text.h"

#include <string.h>

#include "base/flat_text.h"

enum { MOST_CODE_CHARACTERS = 300 };

// A span ends at the first run of backticks as long as the one that opened it.
void markdown_append_code(GString *out, const char *text) {
    g_autofree char *line = text_flatten(text, MOST_CODE_CHARACTERS);
    if (!*line)
        return;
    gsize longest = 0;
    for (const char *at = line; (at = strchr(at, '`')); at += strspn(at, "`"))
        longest = MAX(longest, strspn(at, "`"));
    g_autofree char *fence = g_strnfill(longest + 1, '`');
    const char *padding = longest ? " " : "";
    g_string_append_printf(out, "%s%s%s%s%s", fence, padding, line, padding, fence);
}

// A row is split into cells before code spans are read.
void markdown_append_cell(GString *out, const char *text) {
    g_autoptr(GString) span = g_string_new(NULL);
    markdown_append_code(span, text);
    g_string_replace(span, "|", "\\|", 0);
    g_string_append(out, span->str);
}
