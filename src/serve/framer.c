// The outcome does not depend on how the stream is divided into feeds.
#include "serve/framer.h"

#include <string.h>

static const char length_name[] = "Content-Length:";
enum { LENGTH_NAME_BYTES = sizeof length_name - 1 };

struct Framer {
    GString *bytes;
    gsize consumed;
    gboolean is_lost;
};

Framer *framer_new(void) {
    return g_memdup2(&(Framer){.bytes = g_string_new(NULL)}, sizeof(Framer));
}

void framer_free(Framer *self) {
    g_string_free(self->bytes, TRUE);
    g_free(self);
}

void framer_feed(Framer *self, const char *bytes, gsize length) {
    g_string_append_len(g_string_erase(self->bytes, 0, (gssize)self->consumed), bytes, (gssize)length);
    self->consumed = 0;
}

static gboolean names_length(const char *line) {
    return g_ascii_strncasecmp(line, length_name, LENGTH_NAME_BYTES) == 0;
}

static gboolean find_header(Framer *self) {
    for (; self->is_lost && self->consumed + LENGTH_NAME_BYTES <= self->bytes->len; self->consumed += self->is_lost)
        self->is_lost = !names_length(self->bytes->str + self->consumed);
    while (!self->is_lost && g_ascii_isspace(self->bytes->str[self->consumed]))
        self->consumed++;
    return !self->is_lost;
}

// FALSE unless it is "Name: value".
static gboolean read_field(const char *line, const char *end, gint64 *length) {
    const char *colon = line;
    while (g_ascii_isalnum(*colon) || *colon == '-')
        colon++;
    if (!names_length(line))
        return colon > line && *colon == ':';
    g_autofree char *value = g_strndup(colon + 1, (gsize)(end - colon - 1));
    return *length < 0 && g_ascii_string_to_signed(g_strstrip(value), 10, 0, G_MAXINT64, length, NULL);
}

static FrameState read_frame(const char *start, gsize available, const char **body, gsize *length) {
    const char *limit = start + MIN(available, (gsize)MOST_HEADER_BYTES);
    gint64 stated = -1;
    for (const char *line = start, *end = NULL; (end = memchr(line, '\n', (gsize)(limit - line))); line = end + 1) {
        if (end > line + (*line == '\r')) {
            if (!read_field(line, end, &stated))
                return FRAME_MALFORMED;
            continue;
        }
        if (stated < 0 || stated > MOST_BODY_BYTES)
            return stated < 0 ? FRAME_MALFORMED : FRAME_TOO_LARGE;
        *body = end + 1;
        *length = (gsize)stated;
        return (gsize)(*body - start) + *length <= available ? FRAME_READY : FRAME_INCOMPLETE;
    }
    return available >= MOST_HEADER_BYTES ? FRAME_TOO_LARGE : FRAME_INCOMPLETE;
}

FrameState framer_next(Framer *self, const char **body, gsize *length) {
    if (!find_header(self))
        return FRAME_INCOMPLETE;
    FrameState state = read_frame(self->bytes->str + self->consumed, self->bytes->len - self->consumed, body, length);
    if (state == FRAME_READY) {
        self->consumed = (gsize)(*body + *length - self->bytes->str);
    } else if (state != FRAME_INCOMPLETE) {
        self->consumed++;
        self->is_lost = TRUE;
    }
    return state;
}
