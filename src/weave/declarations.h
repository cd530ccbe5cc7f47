// What a piece of code declares for the code after it. Such code cannot be wrapped in a block on its own.
#pragma once

#include "compiler/syntax.h"

// Whether an expression declares a variable that is visible outside it, as `out var n` does.
gboolean declarations_escape(const Node *expression);

// The shortest run of statements that begins with this one and holds every use of what the run declares.
// FALSE if there is none.
gboolean declarations_span(const Tree *tree, const Node *statement, const Node **first, const Node **last);
