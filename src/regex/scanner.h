// The cursor that reads a pattern, and the pieces of the grammar that both passes over it share.
//
// A fault sets `failed` and moves the cursor to the end, so every loop stops and no caller has to check.
#pragma once

#include "regex/syntax.h"

typedef struct {
    RegexSyntax *syntax;
    const char *text; // valid UTF-8
    int at, length;
    guint options;     // in force at the cursor
    gboolean counting; // the first pass, which does not know the groups yet
    gboolean failed;
} RegexScanner;

// These four are inline because every mutant is parsed again.

// The end of the pattern reads as 0, which is in no set.
static inline gboolean regex_is_one_of(char c, const char *set) {
    while (*set && *set != c)
        set++;
    return *set != 0;
}

static inline gboolean regex_sees(const RegexScanner *self, const char *prefix) {
    // g_str_has_prefix would measure the rest of the pattern each time.
    const char *next = self->text + self->at;
    for (; *prefix && *prefix == *next; prefix++)
        next++;
    return !*prefix;
}

static inline gboolean regex_take(RegexScanner *self, const char *prefix) {
    if (!regex_sees(self, prefix))
        return FALSE;
    self->at += (int)strlen(prefix);
    return TRUE;
}

// Returns 0 if the next character is not in the set.
static inline char regex_take_one_of(RegexScanner *self, const char *set) {
    if (!regex_is_one_of(self->text[self->at], set))
        return 0;
    return self->text[self->at++];
}

// scanner.c

void regex_require(RegexScanner *self, gboolean condition);
// For a construct that NonBacktracking lacks.
void regex_require_backtracking(RegexScanner *self);
// Moves the cursor back, unless there has been a fault.
void regex_rewind(RegexScanner *self, int position);
// Reads one UTF-16 unit, as .NET does. Each half of a surrogate pair takes two of the character's four bytes.
int regex_scan_unit(RegexScanner *self);
gboolean regex_is_word_unit(int unit);
// Returns REGEX_NONE if there is no digit.
int regex_scan_number(RegexScanner *self);
// Returns the word characters at the cursor, maybe none. The caller frees them.
char *regex_scan_name(RegexScanner *self);
// Reads the `i-x` of `(?i-x)` into the options.
void regex_scan_options(RegexScanner *self);
// Skips comments and ignored white space. Returns where a comment starts that no line break ends, or else the cursor.
int regex_skip_blanks(RegexScanner *self);
// Adds a token that ends at the cursor. The pointer lasts until the next call.
RegexToken *regex_emit(RegexScanner *self, RegexKind kind, int start);

// escapes.c: the cursor is after the backslash.

// An escape that may stand in a class. `unit` is set for REGEX_CHARACTER.
RegexKind regex_scan_class_escape(RegexScanner *self, int *unit);
void regex_scan_escape(RegexScanner *self);

// classes.c: the cursor is at the bracket.

void regex_scan_class(RegexScanner *self);

// captures.c

// The first pass: fills in the numbers and names of the groups.
void regex_count_captures(RegexScanner *self);
// Reads the number or name of a group. Returns FALSE if there is neither; `known` says whether the group exists.
gboolean regex_scan_reference(RegexScanner *self, gboolean *known);

// properties.c

// Whether `\p{name}` exists. The name has no spaces.
gboolean regex_is_property(const char *name, int length);
