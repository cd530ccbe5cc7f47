// A .NET pattern as a flat list of the constructs that a rewrite can touch. Positions are byte offsets.
#pragma once

#include <glib.h>

// The values of RegexOptions.
enum {
    REGEX_IGNORE_CASE = 1,
    REGEX_MULTILINE = 2,
    REGEX_EXPLICIT_CAPTURE = 4,
    REGEX_COMPILED = 8,
    REGEX_SINGLELINE = 16,
    REGEX_IGNORE_WHITESPACE = 32,
    REGEX_RIGHT_TO_LEFT = 64,
    REGEX_ECMASCRIPT = 256,
    REGEX_CULTURE_INVARIANT = 512,
    REGEX_NON_BACKTRACKING = 1024,
    REGEX_ANY_NEW_LINE = 2048,
};

enum { REGEX_NONE = -1 };

typedef enum {
    REGEX_ANCHOR,        // ^ $ \A \b \B \G \z \Z
    REGEX_DOT,           // .
    REGEX_CHARACTER,     // \. \x41, and in a class also a
    REGEX_SHORTHAND,     // \d \D \s \S \w \W
    REGEX_PROPERTY,      // \p{L} \P{L}
    REGEX_BACKREFERENCE, // \1       `low` is the number
    REGEX_CLASS,         // [a-[b]]  `middle` is at the minus of a subtraction, or REGEX_NONE
    REGEX_RANGE,         // a-z      `middle` is at the minus; `low` and `high` are UTF-16 units
    REGEX_QUANTIFIER,    // {1,2}?   `middle` ends the part before the lazy mark; `high` is REGEX_NONE if unbounded
    REGEX_BRANCHES,      // a|b      two neighbours, outside a conditional; `middle` is at the bar
    REGEX_GROUP,         // ( (?:    only where the choice between the two decides whether the group captures
    REGEX_NAMED_GROUP,   // (?<name> (?'name'
    REGEX_LOOKAROUND,    // (?= (?! (?<= (?<!
} RegexKind;

typedef struct {
    RegexKind kind;
    int start, middle, end;
    int low, high;
    int parent;  // the index of the enclosing class, or REGEX_NONE
    int members; // of a class, not counting a subtraction
} RegexToken;

typedef struct {
    const char *text;
    GArray *tokens;      // of RegexToken
    GHashTable *numbers; // of each capture group, to the position where it first opens
    GHashTable *names;   // of the named groups
} RegexSyntax;

// NULL if .NET 11 refuses the pattern. The result borrows `text`.
RegexSyntax *regex_syntax_new(const char *text, guint options);
void regex_syntax_free(RegexSyntax *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RegexSyntax, regex_syntax_free)

static inline RegexToken *regex_syntax_token(const RegexSyntax *self, int index) {
    return &g_array_index(self->tokens, RegexToken, index);
}

static inline gboolean regex_syntax_has_group(const RegexSyntax *self, int number) {
    return g_hash_table_contains(self->numbers, GINT_TO_POINTER(number));
}
