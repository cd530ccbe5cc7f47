// The rules for waiting are those of GitHub's "Best practices for using the REST API".
#include "net/reply.h"

#include <string.h>

enum { UNSTATED_LIMIT_SECONDS = 60 };

void reply_clear(Reply *self) {
    g_strfreev(self->headers);
    g_free(self->body);
    *self = (Reply){0};
}

const char *reply_header(const Reply *self, const char *name) {
    gsize length = strlen(name);
    for (char **header = self->headers; header && *header; header++)
        if (g_ascii_strncasecmp(*header, name, length) == 0 && g_str_has_prefix(*header + length, ": "))
            return *header + length + 2;
    return NULL;
}

// Link: <https://host/list?page=2>; rel="next", <https://host/list?page=9>; rel="last"
char *reply_next_page(const Reply *self) {
    const char *links = reply_header(self, "Link");
    g_autoptr(GRegex) next = g_regex_new("<([^<>]*)>[^<]*\\brel=\"?next\\b", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return links && g_regex_match(next, links, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static gboolean is_used_up(const Reply *self) {
    return g_strcmp0(reply_header(self, "X-RateLimit-Remaining"), "0") == 0;
}

gboolean reply_is_rate_limit(const Reply *self) {
    return self->status == 429 || (self->status == 403 && (reply_header(self, "Retry-After") || is_used_up(self) ||
                                                           strstr(self->body, "rate limit")));
}

gboolean reply_is_outage(const Reply *self) {
    return self->status == NO_REPLY || self->status >= 500;
}

static gboolean read_number(const Reply *self, const char *header, gint64 *number) {
    const char *text = reply_header(self, header);
    return text && g_ascii_string_to_signed(text, 10, 0, G_MAXINT64 / 2, number, NULL);
}

gint64 reply_seconds_to_wait(const Reply *self, guint failures, gint64 now) {
    gint64 stated = 0;
    if (read_number(self, "Retry-After", &stated))
        return stated;
    if (is_used_up(self) && read_number(self, "X-RateLimit-Reset", &stated))
        return MAX(stated - now, 0) + 1;
    return (gint64)(reply_is_rate_limit(self) ? UNSTATED_LIMIT_SECONDS : 1) << failures;
}
