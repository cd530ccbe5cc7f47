// Cuts a byte stream into messages, each of which is a header with a Content-Length, a blank line, and a body.
#pragma once

#include <glib.h>

enum { MOST_HEADER_BYTES = 4096, MOST_BODY_BYTES = 64 * 1024 * 1024 };

typedef struct Framer Framer;

typedef enum { FRAME_INCOMPLETE, FRAME_READY, FRAME_MALFORMED, FRAME_TOO_LARGE } FrameState;

Framer *framer_new(void);
void framer_free(Framer *self);

void framer_feed(Framer *self, const char *bytes, gsize length);

// The body is valid until the next feed. After a fault it goes on at the next "Content-Length:".
FrameState framer_next(Framer *self, const char **body, gsize *length);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Framer, framer_free)
