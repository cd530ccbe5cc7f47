// Builds text for a terminal out of text that is not ours. Output is UTF-8 whatever the locale.
#pragma once

#include <glib.h>

typedef struct {
    guint columns; // 0 if it is no terminal
    gboolean has_colour;
} Screen;

// The values are the parameters of the escape sequence.
typedef enum { STYLE_PLAIN = 0, STYLE_BOLD = 1, STYLE_DIM = 2, STYLE_RED = 31, STYLE_GREEN, STYLE_YELLOW } Style;

// Appends `text` on one line: white space becomes a space, and other control characters become U+FFFD.
void screen_text_append(GString *out, const Screen *screen, Style style, const char *text);

// The same, but keeps tabs and line breaks, and ends with exactly one line break.
void screen_text_append_lines(GString *out, const char *text);

// The same, but keeps tabs, and ends the line.
void screen_text_append_code(GString *out, const Screen *screen, Style style, const char *line);

// The columns that screen_text_append would fill.
guint screen_text_columns(const char *text);

// The start of the text, in at most so many columns.
void screen_text_append_head(GString *out, const char *text, guint columns);

// The end of the text, padded to exactly so many columns.
void screen_text_append_tail(GString *out, const char *text, guint columns);

// Appends the line of `source` on which the span starts and a line that marks the span, both cut to the screen:
//
//     14 | return total >= 50;
//        |        ^~~~~~~~~~~
void screen_text_append_excerpt(GString *out, const Screen *screen, const char *source, gsize start_byte,
                                gsize end_byte, guint line);
