// Filters that go by the call in which a mutation lies, or which it removes.
#pragma once

#include "compiler/syntax.h"

// Names such as `Log`, `Console.Write*` and `*Exception.ctor`, as one expression. NULL if there are none.
GRegex *calls_compile(const GPtrArray *names);

gboolean calls_hold(const GRegex *names, const Tree *tree, const Node *node);

// Why the node is noise (part of a logging call, an exception's message or ConfigureAwait), or NULL.
const char *calls_noise(const Node *node);
