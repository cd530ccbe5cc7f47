// Reads the compiler adapter's binary messages. Past the end it yields zeros and remembers the fault.
#pragma once

#include <glib.h>

typedef struct {
    const guint8 *at;
    gsize left;
    gboolean broken;
} Reader;

guint32 reader_number(Reader *self);

// A number that must be below `limit`; else 0.
guint32 reader_below(Reader *self, guint32 limit);

// A list's length, or 0 if the rest of the message cannot hold that many items of `item_bytes`.
guint32 reader_count(Reader *self, gsize item_bytes);

// A byte string, as a reader of its own over the same memory.
Reader reader_bytes(Reader *self);

// A byte string with a NUL added. The caller frees it.
char *reader_text(Reader *self);
