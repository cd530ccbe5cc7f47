// Lines as the C# compiler counts them: they also end at a lone CR, and at U+0085, U+2028 and U+2029.
#pragma once

#include <glib.h>

// Whether a line ends with the character at `at`. The text must end with a NUL.
gboolean text_ends_line(const char *at);

gboolean text_has_line_end(const char *text, gsize length);
