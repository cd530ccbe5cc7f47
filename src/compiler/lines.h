// Lines as the C# compiler counts them: they also end at a lone CR, and at U+0085, U+2028 and U+2029.
#pragma once

#include <glib.h>

// How many lines end in the first `length` bytes of a text that ends with a NUL.
guint text_line_ends(const char *text, gsize length);
