#include "mangle.h"

static const char *const pieces[] = {"\"",      "\\",   "{",    "}",  "[",    "]",          ",",       ":",
                                     "null",    "0",    "1",    "-1", "\n",   "4294967296", "1e999",   "[]",
                                     "{}",      "\"\"", "\xFF", "..", "true", "/",          "\\u0000", "\"99999999\"",
                                     "\xF0\x9F"};

static gssize below(GRand *random, gsize limit) {
    return g_rand_int_range(random, 0, (gint32)limit);
}

char *mangle(GRand *random, const char *text) {
    GString *copy = g_string_new(text);
    for (gssize edits = 1 + below(random, 3); edits > 0 && copy->len > 0; edits--) {
        gssize place = below(random, copy->len);
        gsize longest = below(random, 2) ? 3 : 60;
        gssize length = below(random, MIN(copy->len - (gsize)place, longest) + 1);
        g_autofree char *stretch = g_strndup(copy->str + place, (gsize)length);
        gssize kind = below(random, 8);
        if (kind == 0)
            g_string_truncate(copy, (gsize)place);
        else if (kind == 1)
            g_string_insert(copy, below(random, copy->len), stretch);
        else if (kind == 2)
            g_string_erase(copy, place, length);
        else
            g_string_insert(g_string_erase(copy, place, length), place, pieces[below(random, G_N_ELEMENTS(pieces))]);
    }
    return g_string_free(copy, FALSE);
}
