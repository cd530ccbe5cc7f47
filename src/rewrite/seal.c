// The layouts are those of ECMA-335, partition II, sections 24 and 25.
#include "rewrite/seal.h"

#include <string.h>

enum { GUID_BYTES = 16, SECTION_BYTES = 40, PE32_PLUS = 0x20b, CLI_DIRECTORY = 14, MOST_DIGEST_BYTES = 64 };

typedef struct {
    guint8 *bytes;
    gsize size;
    gsize coff, optional; // where these headers begin
} Image;

// Zero past the end.
static gsize number_at(const Image *self, gsize at, gsize width) {
    gsize number = 0;
    for (gsize i = width; at + width <= self->size && i-- > 0;)
        number = number << 8 | self->bytes[at + i];
    return number;
}

// The place in the file of the address that is stored at `at`.
static gsize follow(const Image *self, gsize at) {
    gsize address = number_at(self, at, 4);
    gsize section = self->optional + number_at(self, self->coff + 16, 2);
    for (gsize left = number_at(self, self->coff + 2, 2); left > 0; left--, section += SECTION_BYTES) {
        gsize start = number_at(self, section + 12, 4);
        if (address >= start && address - start < number_at(self, section + 16, 4))
            return number_at(self, section + 20, 4) + address - start;
    }
    return self->size;
}

// The compiler puts the module's id first in this stream.
static gsize find_guid_stream(const Image *self, gsize metadata) {
    gsize at = metadata + 16 + number_at(self, metadata + 12, 4) + 4;
    for (gsize left = number_at(self, at - 2, 2); left > 0 && at + 8 < self->size; left--) {
        const char *name = (const char *)self->bytes + at + 8;
        gsize length = strnlen(name, self->size - at - 8);
        if (length == strlen("#GUID") && memcmp(name, "#GUID", length) == 0)
            return metadata + number_at(self, at, 4);
        at += 8 + (length + 4) / 4 * 4;
    }
    return self->size;
}

static void blank(Image *self, gsize at, gsize length) {
    if (at + length <= self->size)
        memset(self->bytes + at, 0, length);
}

static gboolean gives_id(const Image *self, GChecksumType type, const guint8 *id) {
    g_autoptr(GChecksum) checksum = g_checksum_new(type);
    guint8 digest[MOST_DIGEST_BYTES];
    g_checksum_update(checksum, self->bytes, (gssize)self->size);
    g_checksum_get_digest(checksum, digest, &(gsize){sizeof digest});
    // The bytes after these hold the version of the GUID.
    return memcmp(digest, id, 7) == 0;
}

gboolean seal_is_intact(const guint8 *image, gsize size) {
    g_autofree guint8 *copy = g_memdup2(image, size);
    Image self = {.bytes = copy, .size = size};
    self.coff = number_at(&self, 0x3c, 4) + 4;
    self.optional = self.coff + 20;
    gsize directories = self.optional + (number_at(&self, self.optional, 2) == PE32_PLUS ? 112 : 96);
    gsize cli = follow(&self, directories + (gsize)CLI_DIRECTORY * 8);
    gsize id = find_guid_stream(&self, follow(&self, cli + 8));
    if (id + GUID_BYTES > size)
        return FALSE;

    // What the compiler fills in after hashing: the signature, the id, the time stamp and the checksum.
    blank(&self, follow(&self, cli + 32), number_at(&self, cli + 36, 4));
    blank(&self, id, GUID_BYTES);
    blank(&self, self.coff + 4, 4);
    blank(&self, self.optional + 64, 4);
    return gives_id(&self, G_CHECKSUM_SHA256, image + id) || gives_id(&self, G_CHECKSUM_SHA1, image + id);
}
