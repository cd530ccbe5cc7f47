// Copies of the repository's files that a suite writes itself. Mutants may write them too, and must not have the last
// word.
#pragma once

#include "host/write_log.h"

typedef struct Keepsakes Keepsakes;

// `writes` may be NULL. The copies go to `scratch`.
Keepsakes *keepsakes_new(const Writes *writes, const char *root, const char *scratch, GError **error);
void keepsakes_free(Keepsakes *self);

// Puts back each file that has changed or gone.
gboolean keepsakes_restore(const Keepsakes *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Keepsakes, keepsakes_free)
