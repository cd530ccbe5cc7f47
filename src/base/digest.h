// A quick 64-bit hash, to tell whether something has changed. It is the same on every machine, and is no defence
// against someone who looks for collisions.
#pragma once

#include <glib.h>

typedef guint64 Digest;

// Each extends a digest, which may begin as 0. The order counts.
Digest digest_number(Digest self, guint64 number);
Digest digest_bytes(Digest self, const void *bytes, gsize size);
Digest digest_text(Digest self, const char *text);

// Leaves out each occurrence of `place`, such as the path of the repository.
Digest digest_without(Digest self, const void *bytes, gsize size, const void *place, gsize place_size);
