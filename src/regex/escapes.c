// What follows a backslash.
#include "regex/scanner.h"

static int scan_hex(RegexScanner *self, int digits) {
    int unit = 0;
    for (int i = 0; i < digits; i++) {
        char digit = regex_take_one_of(self, "0123456789abcdefABCDEF");
        regex_require(self, digit);
        unit = unit * 16 + g_ascii_xdigit_value(digit);
    }
    return unit;
}

static int scan_octal(RegexScanner *self) {
    int unit = 0, enough = self->options & REGEX_ECMASCRIPT ? 040 : 01000;
    for (int i = 0; i < 3 && unit < enough && regex_is_one_of(self->text[self->at], "01234567"); i++)
        unit = unit * 8 + (self->text[self->at++] - '0');
    return unit & 0xFF;
}

// \101 \x41 \u0041 \cA \n \.
static int scan_character(RegexScanner *self) {
    static const char letters[] = "abefnrtv", controls[] = "\a\b\033\f\n\r\t\v";
    if (regex_is_one_of(self->text[self->at], "01234567"))
        return scan_octal(self);
    char letter = regex_take_one_of(self, letters);
    if (letter)
        return controls[strchr(letters, letter) - letters];
    int unit = regex_scan_unit(self);
    if (unit == 'x' || unit == 'u')
        return scan_hex(self, unit == 'x' ? 2 : 4);
    if (unit == 'c') {
        unit = regex_scan_unit(self);
        regex_require(self, (unit >= '@' && unit <= '_') || (unit >= 'a' && unit <= 'z'));
        return unit & 0x1F;
    }
    regex_require(self, self->options & REGEX_ECMASCRIPT || !regex_is_word_unit(unit));
    return unit;
}

// {IsLatin-1Supplement}
static void scan_property(RegexScanner *self) {
    regex_require(self, regex_take(self, "{"));
    int start = self->at;
    while (g_ascii_isalnum(self->text[self->at]) || regex_is_one_of(self->text[self->at], "-_"))
        self->at++;
    regex_require(self, regex_is_property(self->text + start, self->at - start) && regex_take(self, "}"));
}

RegexKind regex_scan_class_escape(RegexScanner *self, int *unit) {
    if (regex_take_one_of(self, "dDsSwW"))
        return REGEX_SHORTHAND;
    if (regex_take_one_of(self, "pP")) {
        scan_property(self);
        return REGEX_PROPERTY;
    }
    *unit = scan_character(self);
    return REGEX_CHARACTER;
}

// \k<name> \k'1' \<name> \'1'. Anything less is an escaped character.
static gboolean scan_named_reference(RegexScanner *self) {
    int start = self->at;
    gboolean known = FALSE, has_letter = regex_take(self, "k");
    char open = regex_take_one_of(self, "<'");
    // Even ECMAScript, where other letters escape themselves, wants this much after the k.
    regex_require(self, !has_letter || (open && self->at < self->length));
    if (!open || !regex_scan_reference(self, &known) || !regex_take(self, open == '<' ? ">" : "'")) {
        regex_rewind(self, start);
        return FALSE;
    }
    regex_require(self, self->counting || known);
    return TRUE;
}

// ECMAScript takes the longest run of digits that names a group opened earlier.
static int scan_ecmascript_reference(RegexScanner *self) {
    int found = REGEX_NONE, start = self->at;
    gint64 number = 0;
    for (int i = start; g_ascii_isdigit(self->text[i]); i++) {
        gpointer position = NULL;
        number = number * 10 + (self->text[i] - '0');
        if (number > G_MAXINT32)
            break;
        if (g_hash_table_lookup_extended(self->syntax->numbers, GINT_TO_POINTER(number), NULL, &position) &&
            GPOINTER_TO_INT(position) < start) {
            found = (int)number;
            self->at = i + 1;
        }
    }
    return found;
}

// \1. Returns REGEX_NONE for digits that are an octal escape instead.
static int scan_numbered_reference(RegexScanner *self) {
    if (!regex_is_one_of(self->text[self->at], "123456789"))
        return REGEX_NONE;
    if (self->options & REGEX_ECMASCRIPT)
        return scan_ecmascript_reference(self);
    int start = self->at, number = regex_scan_number(self);
    if (self->counting || regex_syntax_has_group(self->syntax, number))
        return number;
    regex_require(self, number > 9);
    regex_rewind(self, start);
    return REGEX_NONE;
}

void regex_scan_escape(RegexScanner *self) {
    int start = self->at - 1, unit = 0, number = scan_numbered_reference(self);
    if (number != REGEX_NONE) {
        regex_require_backtracking(self);
        regex_emit(self, REGEX_BACKREFERENCE, start)->low = number;
    } else if (scan_named_reference(self)) {
        regex_require_backtracking(self);
    } else if (regex_take(self, "G")) {
        regex_require_backtracking(self);
        regex_emit(self, REGEX_ANCHOR, start);
    } else if (regex_take_one_of(self, "AbBzZ")) {
        regex_emit(self, REGEX_ANCHOR, start);
    } else {
        regex_emit(self, regex_scan_class_escape(self, &unit), start);
    }
}
