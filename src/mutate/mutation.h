// One edit that an operator proposes, and the helpers with which rules write one.
#pragma once

#include "mutate/operators.h"

typedef struct {
    const Operator *maker;
    const char *operator_id;
    const char *group; // may be NULL
    const Node *node;  // the expression, pattern or statement that it replaces
    guint focus;       // the offset of the word that it swaps, or else of the node
    char *replacement;
    char *name;
    char *change;          // "- => +"
    char *old_word;        // the operator or member that it swaps; may be NULL
    char *ignored;         // why it is not to be tried; may be NULL
    gboolean is_tentative; // it is a mutant only if it compiles
    gboolean is_left_out;  // it is no mutant of this run, but still has a part in the ids of equal edits
    gboolean is_sure;      // it compiles and keeps the node's type, if it does so when woven
} Mutation;

void mutation_free(Mutation *self);

// A rule at a node.
struct Draft {
    const Tree *tree;
    const Node *node;
    const Operator *maker;
    const Rule *rule;
    RuleSets sets;        // those of the rule that are in force here
    GPtrArray *mutations; // receives the results
};

// Proposes `text`, of that precedence, in place of `target`. Adds the parentheses and spaces that its place needs.
Mutation *draft_replace(const Draft *self, const Node *target, const char *text, Precedence precedence);

// Proposes the draft's node with the bytes from `start` to `end` replaced.
Mutation *draft_splice(const Draft *self, guint start, guint end, const char *text);

// Appends code, after a space if it would otherwise fuse with the last token.
void code_append(GString *code, const char *text, gsize length);
void code_append_span(GString *code, const Tree *tree, guint start, guint end);

// Appends a node, in parentheses if its precedence is below `needed`.
void code_append_node(GString *code, const Tree *tree, const Node *node, Precedence needed);
