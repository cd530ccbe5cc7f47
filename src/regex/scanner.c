// The cursor's movements, and the small pieces of the grammar: numbers, names, options and blanks.
#include "regex/scanner.h"

void regex_require(RegexScanner *self, gboolean condition) {
    if (!condition) {
        self->failed = TRUE;
        self->at = self->length;
    }
}

void regex_require_backtracking(RegexScanner *self) {
    regex_require(self, self->counting || !(self->options & REGEX_NON_BACKTRACKING));
}

void regex_rewind(RegexScanner *self, int position) {
    if (!self->failed)
        self->at = position;
}

int regex_scan_unit(RegexScanner *self) {
    regex_require(self, self->at < self->length);
    if (self->failed)
        return 0;
    const char *next = self->text + self->at;
    if ((*next & 0xC0) == 0x80) {
        self->at += 2;
        return 0xDC00 + (int)(g_utf8_get_char(next - 2) & 0x3FF);
    }
    int c = (int)g_utf8_get_char(next);
    self->at += c > 0xFFFF ? 2 : (int)(g_utf8_next_char(next) - next);
    return c > 0xFFFF ? 0xD800 + ((c - 0x10000) >> 10) : c;
}

gboolean regex_is_word_unit(int unit) {
    enum { ZERO_WIDTH_NON_JOINER = 0x200C, ZERO_WIDTH_JOINER = 0x200D };
    GUnicodeType type = g_unichar_type(unit);
    return g_unichar_isalpha(unit) || type == G_UNICODE_NON_SPACING_MARK || type == G_UNICODE_DECIMAL_NUMBER ||
           type == G_UNICODE_CONNECT_PUNCTUATION || unit == ZERO_WIDTH_NON_JOINER || unit == ZERO_WIDTH_JOINER;
}

int regex_scan_number(RegexScanner *self) {
    gint64 number = REGEX_NONE;
    while (g_ascii_isdigit(self->text[self->at])) {
        number = MAX(number, 0) * 10 + (self->text[self->at++] - '0');
        regex_require(self, number <= G_MAXINT32);
    }
    return (int)MIN(number, G_MAXINT32);
}

char *regex_scan_name(RegexScanner *self) {
    int start = self->at, end = start;
    while (self->at < self->length && regex_is_word_unit(regex_scan_unit(self)))
        end = self->at;
    self->at = end;
    return g_strndup(self->text + start, end - start);
}

void regex_scan_options(RegexScanner *self) {
    static const guint flags[] = {['i'] = REGEX_IGNORE_CASE,
                                  ['m'] = REGEX_MULTILINE,
                                  ['n'] = REGEX_EXPLICIT_CAPTURE,
                                  ['s'] = REGEX_SINGLELINE,
                                  ['x'] = REGEX_IGNORE_WHITESPACE};
    gboolean on = TRUE;
    for (char c; (c = regex_take_one_of(self, "+-imnsxIMNSX"));) {
        guint flag = flags[(guchar)g_ascii_tolower(c)];
        if (flag)
            self->options = on ? self->options | flag : self->options & ~flag;
        else
            on = c == '+';
    }
}

int regex_skip_blanks(RegexScanner *self) {
    gboolean spaced = (self->options & REGEX_IGNORE_WHITESPACE) != 0;
    for (;;) {
        int start = self->at;
        if (regex_take(self, "(?#")) {
            self->at += (int)strcspn(self->text + self->at, ")");
            regex_require(self, regex_take(self, ")"));
        } else if (spaced && regex_take(self, "#")) {
            self->at += (int)strcspn(self->text + self->at, "\n");
            if (self->at == self->length)
                return start;
        } else if (!spaced || !regex_take_one_of(self, " \t\n\v\f\r")) {
            return start;
        }
    }
}

RegexToken *regex_emit(RegexScanner *self, RegexKind kind, int start) {
    RegexToken token = {.kind = kind, .start = start, .middle = REGEX_NONE, .end = self->at, .parent = REGEX_NONE};
    g_array_append_val(self->syntax->tokens, token);
    return regex_syntax_token(self->syntax, (int)self->syntax->tokens->len - 1);
}
