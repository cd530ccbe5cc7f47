// Source text, test names and build logs can hold escape sequences, which a terminal would obey. All of them pass
// through here.
#include "report/screen_text.h"

#include <string.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD, FILE_COLUMNS = 160, FEWEST_EXCERPT_COLUMNS = 12 };

static const char ellipsis[] = "...";
enum { ELLIPSIS_COLUMNS = sizeof ellipsis - 1 };

// These reorder the text around them.
static gboolean is_direction_control(gunichar c) {
    return (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

// Moves past one character, and returns what to show for it.
static gunichar take_character(const char **at) {
    gunichar c = g_utf8_get_char_validated(*at, -1);
    if (!g_unichar_validate(c)) {
        (*at)++;
        return REPLACEMENT_CHARACTER;
    }
    *at = g_utf8_next_char(*at);
    if (g_unichar_isspace(c))
        return ' ';
    return g_unichar_iscntrl(c) || is_direction_control(c) ? REPLACEMENT_CHARACTER : c;
}

static guint columns_of(gunichar c) {
    if (g_unichar_iszerowidth(c))
        return 0;
    return g_unichar_iswide(c) ? 2 : 1;
}

static guint columns_between(const char *at, const char *end) {
    guint columns = 0;
    while (at < end)
        columns += columns_of(take_character(&at));
    return columns;
}

// The end of the longest start of the text that fits.
static const char *after_columns(const char *at, const char *end, guint columns) {
    for (const char *next = at; next < end; at = next) {
        guint width = columns_of(take_character(&next));
        if (width > columns)
            break;
        columns -= width;
    }
    return at;
}

static void append_between(GString *out, const char *at, const char *end) {
    while (at < end)
        g_string_append_unichar(out, take_character(&at));
}

void screen_text_append(GString *out, const Screen *screen, Style style, const char *text) {
    gboolean is_styled = screen->has_colour && style != STYLE_PLAIN;
    if (is_styled)
        g_string_append_printf(out, "\033[%dm", (int)style);
    append_between(out, text, text + strlen(text));
    if (is_styled)
        g_string_append(out, "\033[0m");
}

void screen_text_append_code(GString *out, const Screen *screen, Style style, const char *line) {
    g_autofree char *bare = g_strndup(line, strlen(line) - g_str_has_suffix(line, "\r"));
    g_auto(GStrv) parts = g_strsplit(bare, "\t", -1);
    for (char **part = parts; *part; part++) {
        screen_text_append(out, screen, style, *part);
        g_string_append(out, part[1] ? "\t" : "");
    }
    g_string_append_c(out, '\n');
}

guint screen_text_columns(const char *text) {
    return columns_between(text, text + strlen(text));
}

void screen_text_append_head(GString *out, const char *text, guint columns) {
    const char *end = text + strlen(text);
    gboolean is_cut = columns_between(text, end) > columns;
    guint dots = is_cut ? MIN(columns, (guint)ELLIPSIS_COLUMNS) : 0;
    append_between(out, text, after_columns(text, end, columns - dots));
    g_string_append_len(out, ellipsis, dots);
}

void screen_text_append_tail(GString *out, const char *text, guint columns) {
    const char *end = text + strlen(text);
    guint width = columns_between(text, end);
    guint dots = width > columns ? MIN(columns, (guint)ELLIPSIS_COLUMNS) : 0;
    while (width + dots > columns)
        width -= columns_of(take_character(&text));
    g_string_append_len(out, ellipsis, dots);
    append_between(out, text, end);
    g_string_append_printf(out, "%*s", (int)(columns - dots - width), "");
}

void screen_text_append_lines(GString *out, const char *text) {
    const char *end = text + strlen(text);
    while (end > text && g_ascii_isspace(end[-1]))
        end--;
    for (const char *at = text; at < end;) {
        if (*at == '\r' && at[1] == '\n')
            at++;
        else if (*at == '\n' || *at == '\t')
            g_string_append_c(out, *at++);
        else
            g_string_append_unichar(out, take_character(&at));
    }
    g_string_append_c(out, '\n');
}

void screen_text_append_excerpt(GString *out, const Screen *screen, const char *source, gsize start_byte,
                                gsize end_byte, guint line) {
    const char *start = source + strnlen(source, start_byte);
    const char *first = start, *last = start + strcspn(start, "\r\n");
    while (first > source && first[-1] != '\n')
        first--;
    while (first < start && g_ascii_isspace(*first))
        first++;

    g_autofree char *gutter = g_strdup_printf("%5u | ", line);
    guint gutter_columns = (guint)strlen(gutter);
    guint screen_columns = screen->columns > 0 ? screen->columns : FILE_COLUMNS;
    guint room = MAX(screen_columns, gutter_columns + FEWEST_EXCERPT_COLUMNS) - gutter_columns;
    const char *end = start + MIN(end_byte - start_byte, (gsize)(last - start));

    // Text before the span is given up only as far as the span needs the room, and never all of it.
    guint lead = columns_between(first, start);
    guint needed = MAX(columns_between(start, end), 1) + (end < last ? ELLIPSIS_COLUMNS : 0);
    guint longest_lead = room - MIN(needed, room * 2 / 3);
    gboolean is_cut_before = lead > longest_lead && columns_between(first, last) > room;
    if (is_cut_before) {
        first = after_columns(first, start, lead - longest_lead + ELLIPSIS_COLUMNS + 1);
        lead = ELLIPSIS_COLUMNS + columns_between(first, start);
    }
    gboolean is_cut_after = lead + columns_between(start, last) > room;
    if (is_cut_after)
        last = after_columns(start, last, room - MIN(room, lead + ELLIPSIS_COLUMNS));

    screen_text_append(out, screen, STYLE_DIM, gutter);
    g_string_append(out, is_cut_before ? ellipsis : "");
    append_between(out, first, last);
    g_string_append_printf(out, "%s\n", is_cut_after ? ellipsis : "");

    g_autofree char *empty_gutter = g_strdup_printf("%*s%*s", (int)gutter_columns, "| ", (int)lead, "");
    g_autofree char *mark = g_strnfill(MAX(columns_between(start, MIN(end, last)), 1), '~');
    mark[0] = '^';
    screen_text_append(out, screen, STYLE_DIM, empty_gutter);
    screen_text_append(out, screen, STYLE_RED, mark);
    g_string_append_c(out, '\n');
}
