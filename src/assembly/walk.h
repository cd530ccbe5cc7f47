// Digests a row or a method body together with what its tokens stand for, so that the result does not depend on how
// the rows are numbered. A token counts as the order in which the walk first met it, and is then spelled out by name.
#pragma once

#include "assembly/metadata.h"
#include "base/digest.h"

typedef struct Walk Walk;

// Texts are digested without `place`, the path of the repository.
Walk *walk_new(const Metadata *metadata, const char *place);
void walk_free(Walk *self);

// Of the names that tell the row from any other.
Digest walk_name(Walk *self, Token token);

// Of the row's cells, and of all that has been attached to it.
Digest walk_row(Walk *self, Token row);
void walk_attach(Walk *self, Token row, Digest child);

// Of a method's body and its helpers. With `prefix_bytes`, only that much of its own code counts.
Digest walk_code(Walk *self, Token method, gsize prefix_bytes);

// The rows that the latest walk met.
const GArray *walk_tokens(const Walk *self);

// Whether any walk so far has met this type, or one of its instance members, outside its own instance members; or has
// met this method in the code of another.
gboolean walk_has_met(const Walk *self, Token token);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Walk, walk_free)
