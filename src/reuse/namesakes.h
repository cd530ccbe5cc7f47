// The declarations that may come, go or change without ending every verdict, by their names. The compiled original
// does not show all that a mutant's code means: `a + b` folds two constants, and `All` may find a new overload.
#pragma once

#include "base/digest.h"

typedef struct Namesakes Namesakes;

Namesakes *namesakes_new(void);
void namesakes_free(Namesakes *self);

// The "`1" of a generic type does not count.
void namesakes_add(Namesakes *self, const char *name, Digest declaration);

// Adds the declarations of each word of some C#.
Digest namesakes_digest(const Namesakes *self, Digest digest, const char *code, gsize length);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Namesakes, namesakes_free)
