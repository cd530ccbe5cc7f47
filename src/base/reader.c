#include "base/reader.h"

#include <string.h>

guint32 reader_number(Reader *self) {
    guint32 number = 0;
    if (self->left < sizeof number) {
        self->broken = TRUE;
        return 0;
    }
    memcpy(&number, self->at, sizeof number);
    self->at += sizeof number;
    self->left -= sizeof number;
    return GUINT32_FROM_LE(number);
}

guint32 reader_below(Reader *self, guint32 limit) {
    guint32 number = reader_number(self);
    self->broken |= number >= limit;
    return number < limit ? number : 0;
}

guint32 reader_count(Reader *self, gsize item_bytes) {
    guint32 count = reader_number(self);
    if (count <= self->left / item_bytes)
        return count;
    self->broken = TRUE;
    return 0;
}

Reader reader_bytes(Reader *self) {
    guint32 length = reader_count(self, 1);
    Reader bytes = {.at = self->at, .left = length};
    self->at += length;
    self->left -= length;
    return bytes;
}

char *reader_text(Reader *self) {
    Reader bytes = reader_bytes(self);
    char *text = g_malloc(bytes.left + 1);
    memcpy(text, bytes.at, bytes.left);
    text[bytes.left] = '\0';
    return text;
}
