#include "base/words.h"

#include <string.h>

static const char *next_word(const char *words) {
    const char *end = words + strcspn(words, " ");
    return end + (*end == ' ');
}

gboolean words_have(const char *words, const char *word, gsize length) {
    for (; *words; words = next_word(words))
        if (strcspn(words, " ") == length && memcmp(words, word, length) == 0)
            return TRUE;
    return FALSE;
}

gboolean words_contain(const char *words, const char *word) {
    return words_have(words, word, strlen(word));
}

gboolean words_meet(const char *words, const char *others) {
    for (; *others; others = next_word(others))
        if (words_have(words, others, strcspn(others, " ")))
            return TRUE;
    return FALSE;
}

gboolean words_begin(const char *words, const char *text) {
    for (; *words; words = next_word(words))
        if (g_ascii_strncasecmp(words, text, strcspn(words, " ")) == 0)
            return TRUE;
    return FALSE;
}
