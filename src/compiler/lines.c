#include "compiler/lines.h"

#include <string.h>

static gboolean ends_line(const char *at) {
    if (!(*at & 0x80))
        return *at == '\n' || (*at == '\r' && at[1] != '\n');
    return strncmp(at, "\xc2\x85", 2) == 0 || strncmp(at, "\xe2\x80\xa8", 3) == 0 ||
           strncmp(at, "\xe2\x80\xa9", 3) == 0;
}

guint text_line_ends(const char *text, gsize length) {
    guint count = 0;
    for (gsize i = 0; i < length; i++)
        count += ends_line(text + i);
    return count;
}
