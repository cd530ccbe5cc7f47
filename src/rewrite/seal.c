#include "rewrite/seal.h"

#include <string.h>

#include "assembly/image.h"

enum { GUID_BYTES = 16, MOST_DIGEST_BYTES = 64 };

static gboolean gives_id(const guint8 *bytes, gsize size, GChecksumType type, const guint8 *id) {
    g_autoptr(GChecksum) checksum = g_checksum_new(type);
    guint8 digest[MOST_DIGEST_BYTES];
    g_checksum_update(checksum, bytes, (gssize)size);
    g_checksum_get_digest(checksum, digest, &(gsize){sizeof digest});
    // The bytes after these hold the version of the GUID.
    return memcmp(digest, id, 7) == 0;
}

gboolean seal_is_intact(const guint8 *image, gsize size) {
    Image file = image_of(image, size);
    // The compiler puts the module's id first in this stream.
    Extent ids = image_stream(&file, "#GUID");
    if (ids.size < GUID_BYTES)
        return FALSE;

    // What the compiler fills in after hashing: the signature, the id, the time stamp and the checksum.
    const Extent late[] = {image_signature(&file),
                           {ids.at, GUID_BYTES},
                           image_extent(&file, file.coff + 4, 4),
                           image_extent(&file, file.optional + 64, 4)};
    g_autofree guint8 *copy = g_memdup2(image, size);
    for (gsize i = 0; i < G_N_ELEMENTS(late); i++)
        memset(copy + late[i].at, 0, late[i].size);
    return gives_id(copy, size, G_CHECKSUM_SHA256, image + ids.at) ||
           gives_id(copy, size, G_CHECKSUM_SHA1, image + ids.at);
}
