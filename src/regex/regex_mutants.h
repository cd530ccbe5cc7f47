// Mutants of a .NET regular expression. Patterns are UTF-8, and `options` has the values of .NET's RegexOptions.
//
// Two sets of rewrites overlap here: FrameShift's (F) and Stryker.NET's (S). A mutant says which of them make it.
#pragma once

#include <glib.h>

// A longer pattern has no mutants. Every mutant is a copy of the pattern, so the cost grows with the square of this.
enum { REGEX_MAX_PATTERN_BYTES = 16 * 1024 };

typedef struct {
    const char *id;
    const char *summary; // one sentence of Markdown, for the operator reference
} RegexOperator;

// Ends with a NULL id.
extern const RegexOperator regex_operators[];

typedef struct {
    const char *operator_id;    // "regex-anchor"
    const char *name;           // Stryker's ("Regex anchor removal mutation") if the S set makes it, else NULL
    gboolean in_frameshift_set; // the F set makes it
    const char *trivial_reason; // a short sentence if it only respells a quantifier, else NULL
    GString *pattern;           // the whole new pattern
} RegexMutant;

// An array of RegexMutant that frees its items, in the order of the pattern. Empty if the pattern does not parse.
// Every result parses, differs from the original and appears once, with the flags of all rewrites that lead to it.
GArray *regex_mutants(const char *pattern, guint options);

// Whether `new Regex(pattern, options)` succeeds. With NonBacktracking the answer is approximate: every construct that
// this engine lacks is refused, even one that .NET would optimise away, and its limit on automaton size is not checked.
gboolean regex_is_valid(const char *pattern, guint options);
