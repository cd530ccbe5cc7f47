// Questions about the shape of C#, asked of a tree. A function that finds nothing returns NULL.
#pragma once

#include "compiler/tree.h"

#define FOR_CHILDREN(child, node)                                                                                      \
    for (const Node *(child) = (node) + 1; (child) < (node)->after; (child) = (child)->after)

// Whether the node, which may be NULL, has one of the kinds.
#define node_is(node, ...) node_is_one_of(node, (const Kind[]){__VA_ARGS__, OtherKind})
gboolean node_is_one_of(const Node *node, const Kind *kinds);

const Node *node_child(const Node *node, guint index);
const Node *node_last_child(const Node *node);
const Node *node_child_of_kind(const Node *node, Kind kind);
const Node *node_next_sibling(const Node *node);
guint node_child_count(const Node *node);
const Node *node_ancestor(const Node *node, Kind kind);

// The innermost node whose span holds the offset.
const Node *node_at(const Tree *tree, guint offset);

// Through parentheses: inwards, and outwards.
const Node *node_unwrapped(const Node *node);
const Node *node_wrapper(const Node *node);

gboolean node_text_is(const Tree *tree, const Node *node, const char *text);
gboolean node_token_is(const Tree *tree, const Node *node, const char *text);

gboolean node_is_lambda(const Node *node);
gboolean node_is_assignment(const Node *node);

// A method, accessor, operator, constructor, local function or lambda.
gboolean node_is_function(const Node *node);
const Node *node_function(const Node *node);
gboolean node_ends_function(const Node *statement);

// Searches the node and its descendants, but not the functions nested in it.
const Node *node_find(const Node *node, gboolean (*matches)(const Node *));

// The smallest part of a file in which an edit of the node can cause errors: its member, or all top-level statements.
const Node *node_unit(const Node *node);

// The name in a call: `Trim` in `a.Trim()`, `a?.Trim()` and `Trim()`.
const Node *node_called_name(const Node *invocation);

// Whether it is assigned, stepped, or passed or taken by reference.
gboolean node_is_written(const Node *node);

// The lowest precedence that an expression or pattern may have in the node's place without parentheses.
Precedence node_slot_precedence(const Node *node);

// Of a nullable value type, the underlying type; else the type itself.
const Type *type_underlying(const Type *type);

gboolean node_is_loop(const Node *node);
gboolean node_is_yield(const Node *node);

// Whether its `return` statements carry a value.
gboolean function_has_result(const Node *function);
