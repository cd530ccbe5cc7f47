// Lists of words, written as one string with single spaces.
#pragma once

#include <glib.h>

gboolean words_have(const char *words, const char *word, gsize length);
gboolean words_contain(const char *words, const char *word);

// Whether the two lists share a word.
gboolean words_meet(const char *words, const char *others);

// Whether the text begins with one of the words, in any letter case.
gboolean words_begin(const char *words, const char *text);

// Whether the byte may be part of a name in C#.
static inline gboolean words_is_letter(char byte) {
    return g_ascii_isalnum(byte) || byte == '_' || (byte & 0x80);
}
