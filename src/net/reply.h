// An HTTP response, and what it says about trying again.
#pragma once

#include <glib.h>

enum { NO_REPLY = 0 };

typedef struct {
    guint status;   // or NO_REPLY, and then the body says why
    char **headers; // "Name: value"
    char *body;
} Reply;

void reply_clear(Reply *self);

// Ignores letter case. NULL if there is none.
const char *reply_header(const Reply *self, const char *name);

// The address of the next page, or NULL. The caller frees it.
char *reply_next_page(const Reply *self);

// The server has refused to act, and will later.
gboolean reply_is_rate_limit(const Reply *self);

// The server or the network has failed. The request may or may not have had its effect.
gboolean reply_is_outage(const Reply *self);

// After either of those. `failures` counts the earlier ones, and `now` is in seconds since 1970.
gint64 reply_seconds_to_wait(const Reply *self, guint failures, gint64 now);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reply, reply_clear)
