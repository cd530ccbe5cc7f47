// Tests that reach the same code tend to be neighbours, so a set is kept as runs: the number of indexes skipped,
// then the number taken, each in groups of seven bits with the eighth saying that more follow.
//
//     3 4 5 9    becomes    skip 3, take 3, skip 3, take 1
#include "store/index_set.h"

enum { GROUP_BITS = 7, MORE = 1 << GROUP_BITS, LONGEST_NUMBER_BYTES = 5 };

static guint8 *put_number(guint8 *at, guint32 number) {
    for (; number >= MORE; number >>= GROUP_BITS)
        *at++ = (guint8)(number | MORE);
    *at = (guint8)number;
    return at + 1;
}

static gboolean take_number(const guint8 *bytes, gsize size, gsize *at, guint64 *number) {
    *number = 0;
    for (guint i = 0; i < LONGEST_NUMBER_BYTES && *at < size; i++) {
        guint8 byte = bytes[(*at)++];
        *number |= (guint64)(byte & (MORE - 1)) << (i * GROUP_BITS);
        if (byte < MORE)
            return TRUE;
    }
    return FALSE;
}

GBytes *index_set_pack(const guint32 *indexes, guint count) {
    if (count == 0)
        return g_bytes_new(NULL, 0);
    guint8 *bytes = g_malloc_n(count, (gsize)2 * LONGEST_NUMBER_BYTES);
    guint8 *at = bytes;
    guint32 next = 0;
    for (guint i = 0; i < count;) {
        guint32 first = indexes[i];
        at = put_number(at, first - next);
        for (next = first; i < count && indexes[i] == next; i++)
            next++;
        at = put_number(at, next - first);
    }
    return g_bytes_new_take(bytes, (gsize)(at - bytes));
}

GArray *index_set_unpack(GBytes *packed, guint limit) {
    gsize size = 0;
    const guint8 *bytes = g_bytes_get_data(packed, &size);
    g_autoptr(GArray) indexes = g_array_new(FALSE, FALSE, sizeof(guint32));
    guint32 next = 0;
    for (gsize at = 0; at < size;) {
        guint64 skipped = 0, taken = 0;
        if (!take_number(bytes, size, &at, &skipped) || !take_number(bytes, size, &at, &taken) ||
            next + skipped + taken > limit)
            return NULL;
        next += (guint32)skipped;
        guint i = indexes->len;
        for (g_array_set_size(indexes, i + (guint)taken); i < indexes->len; i++)
            g_array_index(indexes, guint32, i) = next++;
    }
    return g_steal_pointer(&indexes);
}
