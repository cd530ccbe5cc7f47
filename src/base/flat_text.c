#include "base/flat_text.h"

char *text_flatten(const char *text, glong most_characters) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *line = g_string_new(NULL);
    gboolean owes_space = FALSE;
    glong count = 0;
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (g_unichar_isspace(character) || g_unichar_iscntrl(character)) {
            owes_space = line->len > 0;
            continue;
        }
        count += owes_space ? 2 : 1;
        if (count > most_characters)
            return g_string_free(g_string_append(line, "…"), FALSE);
        g_string_append_unichar(g_string_append(line, owes_space ? " " : ""), character);
        owes_space = FALSE;
    }
    return g_string_free(line, FALSE);
}
