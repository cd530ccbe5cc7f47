#include "base/glob.h"

#include <string.h>

#include "base/error.h"

// The first member of a class may be ']' itself.
static const char *end_of_class(const char *start) {
    const char *first = start + (start[1] == '!' ? 2 : 1);
    return *first ? strchr(first + 1, ']') : NULL;
}

GRegex *glob_compile(const char *pattern, GError **error) {
    g_autofree char *glob = g_strdelimit(g_utf8_make_valid(pattern, -1), "\\", '/');
    g_autoptr(GString) regex = g_string_new("^");
    for (const char *at = g_str_has_prefix(glob, "./") ? glob + 2 : glob; *at; at++) {
        const char *class_end = *at == '[' ? end_of_class(at) : NULL;
        if (g_str_has_prefix(at, "**/")) {
            g_string_append(regex, "(?:.*/)?");
            at += 2;
        } else if (g_str_has_prefix(at, "**")) {
            g_string_append(regex, ".*");
            at++;
        } else if (*at == '*' || *at == '?') {
            g_string_append(regex, *at == '*' ? "[^/]*" : "[^/]");
        } else if (class_end) {
            g_string_append(regex, at[1] == '!' ? "(?!/)[^" : at[1] == '^' ? "(?!/)[\\" : "(?!/)[");
            at += at[1] == '!' ? 2 : 1;
            g_string_append_len(regex, at, class_end + 1 - at);
            at = class_end;
        } else {
            g_string_append_len(regex, "\\", g_ascii_ispunct(*at) ? 1 : 0);
            g_string_append_c(regex, *at);
        }
    }
    g_string_append(regex, "\\z");

    GRegex *compiled = g_regex_new(regex->str, G_REGEX_CASELESS | G_REGEX_DOTALL, 0, NULL);
    if (!compiled)
        fail(error, EXIT_USAGE, "'%s' is not a valid file pattern. Check what stands between '[' and ']'.", glob);
    return compiled;
}

char *glob_escape(const char *path) {
    GString *pattern = g_string_new(NULL);
    for (const char *at = path; *at; at++)
        g_string_append_printf(pattern, strchr("*?[{", *at) ? "[%c]" : "%c", *at);
    return g_string_free(pattern, FALSE);
}
