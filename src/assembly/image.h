// The file of a .NET assembly: its headers and streams, as in ECMA-335, partition II, sections 24 and 25. Any bytes are
// safe to read: what lies outside them counts as zero or as empty.
#pragma once

#include <glib.h>

// A part of the file.
typedef struct {
    gsize at, size;
} Extent;

typedef struct {
    const guint8 *bytes;
    gsize size;
    gsize coff, optional, cli; // where these headers begin
} Image;

// Borrows the bytes.
Image image_of(const guint8 *bytes, gsize size);

gsize image_number(const Image *self, gsize at, gsize width);

// The place in the file of a relative virtual address, or the file's size.
gsize image_locate(const Image *self, gsize address);

// Empty unless all of it lies in the file.
Extent image_extent(const Image *self, gsize at, gsize size);

// A stream of the metadata, such as "#Strings".
Extent image_stream(const Image *self, const char *name);

Extent image_resources(const Image *self);
Extent image_signature(const Image *self);
