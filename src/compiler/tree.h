// One source file's typed syntax tree: the only seam between Roslyn and C.
//
// Nodes lie in one array in document order, so a node's descendants are the nodes from `node + 1` up to `node->after`
// and no walk needs recursion. Offsets count bytes of the UTF-8 text.
#pragma once

#include "base/reader.h"
#include "compiler/kinds.h"

typedef enum {
    TYPE_NONE, // no type, or one that the compiler could not resolve
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_CHAR,
    TYPE_INTEGER,
    TYPE_REAL, // float, double and decimal
    TYPE_ENUM,
    TYPE_NULLABLE,
    TYPE_STRUCT,
    TYPE_STRING,
    TYPE_OBJECT,
    TYPE_DYNAMIC,
    TYPE_DELEGATE,
    TYPE_POINTER,
    TYPE_PARAMETER,
    TYPE_REFERENCE, // any other class, interface or array
} TypeClass;

typedef struct Type {
    TypeClass class;
    const char *name;           // as C#, fully qualified: "int", "global::System.Guid?"
    const struct Type *element; // of an array, or the only type argument; never NULL
    const char *roles;          // its own metadata name and those of its interfaces, between spaces: "IComparer`1"
} Type;

typedef enum {
    NODE_EXPRESSION = 1 << 0,
    NODE_STATEMENT = 1 << 1,
    NODE_MEMBER = 1 << 2, // a namespace, a type, a member of one, or a top-level statement
    NODE_CONST = 1 << 3,  // has this keyword, like the next four
    NODE_ASYNC = 1 << 4,
    NODE_USING = 1 << 5,
    NODE_REF = 1 << 6, // also `in`; and a call, function or `?:` whose result is a reference
    NODE_OUT = 1 << 7,
    NODE_CONSTANT = 1 << 8,          // its value is known at compile time
    NODE_DISCARDED = 1 << 9,         // stands where a statement does: `i++` in a `for`, the body of an Action
    NODE_QUOTED = 1 << 10,           // becomes an expression tree
    NODE_QUOTES_ARGUMENTS = 1 << 11, // a call that passes an argument's text, by CallerArgumentExpression
    NODE_USER_OPERATOR = 1 << 12,
    NODE_MAYBE_NULL = 1 << 13,  // known only for the right side of `??`
    NODE_PARAMS = 1 << 14,      // an argument for a `params` parameter
    NODE_NO_VARIABLE = 1 << 15, // the `_` of a discard
    NODE_CHECKED = 1 << 16,     // arithmetic that throws on overflow
    NODE_PASSES_LINE = 1 << 17, // a call that passes its line's number, by CallerLineNumber
} NodeFlags;

typedef struct Node {
    Kind kind;
    NodeFlags flags;
    guint start, end;
    guint token_start, token_end; // its own identifier, or else its own first token: an operator, a keyword
    const struct Node *parent;    // NULL at the root
    const struct Node *after;
    const Type *type;      // a function's is its return type, an argument's that of its parameter; never NULL
    const Type *converted; // after implicit conversions; never NULL
    const char *symbol;    // what it calls or reads: "System.String.Trim"; or ""
    const char *value;     // a constant's value; a declaration's attribute classes, between spaces; or ""
} Node;

typedef struct {
    Kind kind;
    guint start;
} Directive;

typedef struct {
    const char *text; // borrowed
    guint text_length;
    Node *nodes;
    Directive *directives;
    guint node_count, directive_count;
    guint lines_matter_until; // the end of the last NODE_PASSES_LINE, or 0
    Type *types;
    GStringChunk *strings;
} Tree;

// NULL if the bytes are not a well-formed tree over `text`.
Tree *tree_decode(Reader bytes, const char *text, guint text_length);
void tree_free(Tree *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tree, tree_free)
