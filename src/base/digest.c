#include "base/digest.h"

#include <string.h>

// The steps of SplitMix64. Each can be undone, so a change of one number always shows.
Digest digest_number(Digest self, guint64 number) {
    guint64 mixed = (self ^ number) + 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebU;
    return mixed ^ (mixed >> 31);
}

Digest digest_bytes(Digest self, const void *bytes, gsize size) {
    self = digest_number(self, size);
    for (gsize at = 0; at < size; at += sizeof(guint64)) {
        guint64 word = 0;
        memcpy(&word, (const char *)bytes + at, MIN(sizeof word, size - at));
        self = digest_number(self, GUINT64_FROM_LE(word));
    }
    return self;
}

Digest digest_text(Digest self, const char *text) {
    return digest_bytes(self, text, strlen(text));
}

Digest digest_without(Digest self, const void *bytes, gsize size, const void *place, gsize place_size) {
    for (const char *found; size > 0 && place_size > 0 && (found = memmem(bytes, size, place, place_size));) {
        gsize before = (gsize)(found - (const char *)bytes);
        self = digest_bytes(self, bytes, before);
        bytes = found + place_size;
        size -= before + place_size;
    }
    return digest_bytes(self, bytes, size);
}
