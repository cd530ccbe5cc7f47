// Packs a list of ascending indexes into few bytes.
#pragma once

#include <glib.h>

GBytes *index_set_pack(const guint32 *indexes, guint count);

// An array of guint32. NULL if the bytes are malformed, or name an index of `limit` or more.
GArray *index_set_unpack(GBytes *packed, guint limit);
