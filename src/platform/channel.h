// A two-way byte stream to another process. One thread at a time may use it.
#pragma once

#include <glib.h>

typedef struct Channel Channel;

typedef enum { CHANNEL_READY, CHANNEL_SILENT, CHANNEL_CLOSED } ChannelState;

// `*far_end` is the descriptor for the other process; process_start and channel_pass close it.
Channel *channel_new(int *far_end, GError **error);

// To the parent, over standard input and output. What is printed afterwards goes to standard error.
Channel *channel_to_parent(void);
void channel_free(Channel *self);

// FALSE if the other side is gone.
gboolean channel_write(Channel *self, const void *bytes, gsize length);
gboolean channel_pass(Channel *self, char command, int far_end);
gboolean channel_read(Channel *self, void *bytes, gsize length);

// Whether a read would not have to wait.
gboolean channel_await(Channel *self, int timeout_ms);

// When ready, `*line` is the next line without its end, and is valid until the next call. -1 waits for ever.
ChannelState channel_read_line(Channel *self, int timeout_ms, char **line);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Channel, channel_free)
