// The types and methods that the compiler makes for one member: closures, lambdas, local functions, state machines,
// anonymous types and array data. They count as a part of each member that uses them.
#pragma once

#include "assembly/metadata.h"
#include "base/digest.h"

gboolean helper_is_type(const Metadata *metadata, Token type);

// Whether the method runs only where it is named, as a lambda does and the `MoveNext` of a state machine does not.
gboolean helper_is_named_method(const Metadata *metadata, Token method);

// The lambda or local function that a reference through a generic type stands for, or 0.
Token helper_resolve(const Metadata *metadata, Token reference);

// Adds any name, without the number that the compiler counts across a type or an assembly.
Digest helper_digest_name(Digest digest, const char *name);
