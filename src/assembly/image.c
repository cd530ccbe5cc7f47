#include "assembly/image.h"

#include <string.h>

enum { SECTION_BYTES = 40, PE32_PLUS = 0x20b, CLI_DIRECTORY = 14 };

// In the CLI header, each an address and a size.
enum { CLI_METADATA = 8, CLI_RESOURCES = 24, CLI_SIGNATURE = 32 };

gsize image_number(const Image *self, gsize at, gsize width) {
    gsize number = 0;
    for (gsize i = width; at + width <= self->size && i-- > 0;)
        number = number << 8 | self->bytes[at + i];
    return number;
}

gsize image_locate(const Image *self, gsize address) {
    gsize section = self->optional + image_number(self, self->coff + 16, 2);
    for (gsize left = image_number(self, self->coff + 2, 2); left > 0; left--, section += SECTION_BYTES) {
        gsize start = image_number(self, section + 12, 4);
        if (address >= start && address - start < image_number(self, section + 16, 4))
            return image_number(self, section + 20, 4) + address - start;
    }
    return self->size;
}

Image image_of(const guint8 *bytes, gsize size) {
    Image self = {.bytes = bytes, .size = size};
    self.coff = image_number(&self, 0x3c, 4) + 4;
    self.optional = self.coff + 20;
    gsize directories = self.optional + (image_number(&self, self.optional, 2) == PE32_PLUS ? 112 : 96);
    self.cli = image_locate(&self, image_number(&self, directories + (gsize)CLI_DIRECTORY * 8, 4));
    return self;
}

Extent image_extent(const Image *self, gsize at, gsize size) {
    return at <= self->size && size <= self->size - at ? (Extent){at, size} : (Extent){0, 0};
}

static Extent cli_extent(const Image *self, gsize field) {
    return image_extent(self, image_locate(self, image_number(self, self->cli + field, 4)),
                        image_number(self, self->cli + field + 4, 4));
}

Extent image_stream(const Image *self, const char *name) {
    gsize metadata = cli_extent(self, CLI_METADATA).at;
    gsize at = metadata + 16 + image_number(self, metadata + 12, 4) + 4;
    for (gsize left = metadata ? image_number(self, at - 2, 2) : 0; left > 0 && at + 8 < self->size; left--) {
        const char *own_name = (const char *)self->bytes + at + 8;
        gsize length = strnlen(own_name, self->size - at - 8);
        if (length == strlen(name) && memcmp(own_name, name, length) == 0)
            return image_extent(self, metadata + image_number(self, at, 4), image_number(self, at + 4, 4));
        at += 8 + (length + 4) / 4 * 4;
    }
    return (Extent){0, 0};
}

Extent image_resources(const Image *self) {
    return cli_extent(self, CLI_RESOURCES);
}

Extent image_signature(const Image *self) {
    return cli_extent(self, CLI_SIGNATURE);
}
