// Character classes. Subtractions nest, and the tokens' `parent` links serve as the stack.
//
//   class  = "[" "^"? member+ ("-" class)? "]"
//   member = shorthand | property | character ("-" character)?
#include "regex/scanner.h"

static RegexKind scan_item(RegexScanner *self, int *unit) {
    if (regex_take(self, "\\"))
        return regex_scan_class_escape(self, unit);
    *unit = regex_scan_unit(self);
    return REGEX_CHARACTER;
}

static gboolean sees_range(const RegexScanner *self) {
    // .NET's first pass reads the `a-[` of `[a-[b]]` as a range. That can hide groups from it, or show it false ones.
    return regex_sees(self, "-") && !regex_sees(self, "-]") && (self->counting || !regex_sees(self, "-["));
}

static void scan_upper_end(RegexScanner *self, int low, int *high) {
    gboolean is_minus = regex_sees(self, "\\-");
    RegexKind kind = scan_item(self, high);
    regex_require(self, self->counting || (kind == REGEX_CHARACTER && low <= *high));
    // The first pass also keeps a range open past `\-` and shorthands.
    while (self->counting && (is_minus || kind != REGEX_CHARACTER) && !regex_sees(self, "]")) {
        is_minus = regex_sees(self, "\\-");
        kind = scan_item(self, high);
    }
}

static void scan_member(RegexScanner *self, int parent) {
    int start = self->at, middle = REGEX_NONE, low = 0, high = 0;
    gboolean may_start_range = !regex_sees(self, "\\-");
    RegexKind kind = scan_item(self, &low);
    if (kind == REGEX_CHARACTER && may_start_range && sees_range(self)) {
        middle = self->at++;
        kind = REGEX_RANGE;
        scan_upper_end(self, low, &high);
    }
    // Half a surrogate pair cannot be dropped, so the pair is one member.
    RegexToken *last = regex_syntax_token(self->syntax, (int)self->syntax->tokens->len - 1);
    if (kind == REGEX_CHARACTER && last->kind == REGEX_CHARACTER && (self->text[start] & 0xC0) == 0x80) {
        last->end = self->at;
        return;
    }
    *regex_emit(self, kind, start) = (RegexToken){kind, start, middle, self->at, low, high, parent, 0};
    regex_syntax_token(self->syntax, parent)->members++;
}

// Reads the bracket and the first member, which may be `]` or `-`. Returns the index of the class.
static int open_class(RegexScanner *self, int parent) {
    int index = (int)self->syntax->tokens->len;
    regex_emit(self, REGEX_CLASS, self->at++)->parent = parent;
    gboolean negated = regex_take(self, "^");
    if (!(negated && self->options & REGEX_ECMASCRIPT && regex_sees(self, "]")))
        scan_member(self, index);
    return index;
}

void regex_scan_class(RegexScanner *self) {
    for (int open = open_class(self, REGEX_NONE); open != REGEX_NONE && !self->failed;) {
        RegexToken *token = regex_syntax_token(self->syntax, open);
        if (regex_take(self, "]")) {
            token->end = self->at;
            open = token->parent;
            regex_require(self, open == REGEX_NONE || self->counting || regex_sees(self, "]"));
        } else if (regex_sees(self, "-[")) {
            token->middle = self->at++;
            open = open_class(self, open);
        } else {
            scan_member(self, open);
        }
    }
}
