#include "pr/prose.h"

#include <math.h>

#include "report/markdown_text.h"

void prose_append_list(GString *out, const char *label, const GPtrArray *texts, gsize most_bytes) {
    g_string_append_printf(out, "- %s: %s", label, texts->len ? "" : "none");
    guint shown = 0;
    for (; shown < texts->len && out->len < most_bytes; shown++)
        markdown_append_code(g_string_append(out, shown ? ", " : ""), texts->pdata[shown]);
    if (shown < texts->len)
        g_string_append_printf(out, " and %u more", texts->len - shown);
    g_string_append_c(out, '\n');
}

void prose_append_link(GString *out, const char *words, const char *address) {
    if (address && g_regex_match_simple("^https?://[-A-Za-z0-9_.~:/?#@&=%+]{1,500}\\z", address, G_REGEX_RAW, 0))
        g_string_append_printf(out, "[%s](%s)", words, address);
    else
        g_string_append(out, words);
}

void prose_append_duration(GString *out, double seconds) {
    guint whole = (guint)fmin(fmax(round(seconds), 0), G_MAXINT);
    if (whole >= 60)
        g_string_append_printf(out, "%u min ", whole / 60);
    g_string_append_printf(out, "%u s", whole % 60);
}
