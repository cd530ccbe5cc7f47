#include "apply/source_edit.h"

#include <string.h>

typedef struct {
    const char *mark;
    gboolean is_wide, is_big_endian;
} Encoding;

// The last one fits any file.
static const Encoding encodings[] = {
    {"\xEF\xBB\xBF", FALSE, FALSE}, {"\xFF\xFE", TRUE, FALSE}, {"\xFE\xFF", TRUE, TRUE}, {"", FALSE, FALSE}};

static void append_encoded(GString *out, const Encoding *encoding, const char *text, gsize length) {
    if (!encoding->is_wide) {
        g_string_append_len(out, text, (gssize)length);
        return;
    }
    glong count = 0;
    g_autofree gunichar2 *units = g_utf8_to_utf16(text, (glong)length, NULL, &count, NULL);
    for (glong i = 0; i < count; i++) {
        guint16 unit = encoding->is_big_endian ? GUINT16_TO_BE(units[i]) : GUINT16_TO_LE(units[i]);
        g_string_append_len(out, (const char *)&unit, sizeof unit);
    }
}

static const char *after_foreign(const char *at, const char *end) {
    while (at < end && (*at & 0x80))
        at++;
    return at;
}

// Moves `*at` past the bytes that stand for the text. In a legacy code page, only ASCII can be compared.
static gboolean match(const char **at, const char *end, const GString *text, gboolean is_legacy) {
    const char *last = text->str + text->len;
    for (const char *wanted = text->str; wanted < last;) {
        if (*at < end && is_legacy && (*wanted & **at & 0x80)) {
            wanted = after_foreign(wanted, last);
            *at = after_foreign(*at, end);
        } else if (*at == end || *(*at)++ != *wanted++) {
            return FALSE;
        }
    }
    return TRUE;
}

static GBytes *splice(GBytes *bytes, gsize start, gsize end, const char *text, gsize length) {
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    GString *out = g_string_new_len(data, (gssize)start);
    g_string_append_len(g_string_append_len(out, text, (gssize)length), data + end, (gssize)(size - end));
    return g_string_free_to_bytes(out);
}

GBytes *source_edit_apply(GBytes *bytes, const char *source, const ResultMutant *mutant) {
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    const gsize cuts[] = {0, mutant->start_byte, mutant->end_byte, strlen(source)};
    if (size == 0 || cuts[1] > cuts[2] || cuts[2] > cuts[3])
        return NULL;
    const Encoding *encoding = encodings;
    while (strlen(encoding->mark) > size || memcmp(data, encoding->mark, strlen(encoding->mark)) != 0)
        encoding++;
    gboolean is_legacy = !encoding->is_wide && !g_utf8_validate_len(data, size, NULL);

    g_autoptr(GString) text = g_string_new(NULL);
    const char *at = data + strlen(encoding->mark);
    gsize found[G_N_ELEMENTS(cuts)] = {0};
    for (gsize i = 1; i < G_N_ELEMENTS(cuts); i++) {
        append_encoded(g_string_truncate(text, 0), encoding, source + cuts[i - 1], cuts[i] - cuts[i - 1]);
        if (!match(&at, data + size, text, is_legacy))
            return NULL;
        found[i] = (gsize)(at - data);
    }
    append_encoded(g_string_truncate(text, 0), encoding, mutant->replacement, strlen(mutant->replacement));
    return found[3] == size ? splice(bytes, found[1], found[2], text->str, text->len) : NULL;
}

GBytes *source_edit_revert(GBytes *bytes, GBytes *original, GBytes *edited) {
    if (g_bytes_equal(bytes, edited))
        return g_bytes_ref(original);
    gsize size = 0, old_size = 0, new_size = 0, head = 0, tail = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    const char *old = g_bytes_get_data(original, &old_size), *new = g_bytes_get_data(edited, &new_size);
    gsize shared = MIN(old_size, new_size);
    while (head < shared && old[head] == new[head])
        head++;
    while (head + tail < shared && old[old_size - 1 - tail] == new[new_size - 1 - tail])
        tail++;
    while (head > 0 && new[head - 1] != '\n')
        head--;
    while (tail > 0 && new[new_size - tail] != '\n')
        tail--;

    gsize length = new_size - head - tail;
    const char *found = size > 0 && length > 0 ? memmem(data, size, new + head, length) : NULL;
    if (!found || memmem(found + 1, size - (gsize)(found + 1 - data), new + head, length))
        return NULL;
    return splice(bytes, (gsize)(found - data), (gsize)(found - data) + length, old + head, old_size - head - tail);
}
