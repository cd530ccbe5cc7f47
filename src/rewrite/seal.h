// Tells whether an assembly is still as the compiler wrote it, even if that was in an earlier build.
#pragma once

#include <glib.h>

// A deterministic build takes the module's id from a hash of the whole file, so any later change breaks the match.
// FALSE too for a build that is not deterministic, and for what is not an assembly.
gboolean seal_is_intact(const guint8 *image, gsize size);
