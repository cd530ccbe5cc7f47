// The rewrites of a pattern. They only propose: an edit may repeat another, change nothing, or break the pattern.
#pragma once

#include "regex/syntax.h"

typedef struct {
    const char *operator_id;
    const char *name; // Stryker's, or NULL if the S set does not make it
    gboolean in_frameshift_set;
    int start, end;
    char *text; // takes the place of the bytes from `start` to `end`
} RegexEdit;

// An array of RegexEdit that frees its items, sorted by `start`.
GArray *regex_rewrites_propose(const RegexSyntax *syntax);
