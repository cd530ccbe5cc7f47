// The mutation operators, as tables that one walker (propose.c) reads.
#pragma once

#include "compiler/syntax.h"

// Where a rule comes from: Stryker.NET at one of three levels, FrameShift, or allele's own Complete level.
typedef enum { S1 = 1, S2 = 2, S3 = 4, F = 8, OWN = 16, STRYKER = S1 | S2 | S3 } RuleSets;

typedef enum {
    LEVEL_NONE = 0,
    LEVEL_BASIC = S1,
    LEVEL_STANDARD = S1 | S2,
    LEVEL_ADVANCED = STRYKER,
    LEVEL_COMPLETE = STRYKER | F | OWN,
} Level;

typedef struct Draft Draft;
typedef gboolean (*Guard)(const Tree *tree, const Node *node);

// A rule has one of three forms.
//
// Words     `from` lists operators or member names; the node's own becomes each other word of `to`, or of `from` if
//           there is no `to`. Without a `kind`, it applies to the operators of two operands.
// Template  `to` is the new code, of the given `precedence`. $0 is the node, $1 to $3 are its children and $a is its
//           first argument; @ in place of $ adds parentheses where needed. A `from` limits it to members so named.
// Function  `rewrite` does what neither can say, and `to` describes it for the reference.
typedef struct {
    RuleSets sets;
    Kind kind;
    const char *from, *to;
    enum { FORM_WORDS, FORM_TEMPLATE, FORM_FUNCTION } form;
    Precedence precedence;
    void (*rewrite)(const Draft *draft);
    Guard guard;
    Guard hazard;             // where it holds, an edit that does not compile is no mutant
    const char *name, *group; // in place of the operator's
} Rule;

typedef enum {
    // With operands of built-in types, its edits compile and keep their type, so the compiler need not be asked.
    TRAIT_SURE = 1 << 0,
    // It presumes an overload or an operator. An edit that does not compile is no mutant at all.
    TRAIT_PRESUMES = 1 << 1,
    // Its FrameShift rules leave alone code that must be constant.
    TRAIT_SKIPS_CONSTANTS = 1 << 2,
    // It mutates regular expressions, and so is the only one to apply inside attributes.
    TRAIT_PATTERNS = 1 << 3,
    // It is needless where another mutant lies within it.
    TRAIT_LAST_RESORT = 1 << 4,
} Traits;

typedef struct {
    const char *id;
    const char *group; // its name for --ignore-mutations; may be NULL
    // Its name in reports. {K} and {L} stand for the old and new kind of node, {A} and {B} for the old and new word.
    const char *name;
    Traits traits;
    Guard guard;
    const char *limits; // the guards in words, for the reference
    const Rule *rules;  // ends with a row without sets
} Operator;

// Ends with a row without an id.
extern const Operator operators[];
