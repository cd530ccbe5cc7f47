// A channel is a pair of Unix stream sockets, which can also carry a descriptor.
#include "platform/channel.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/error.h"

struct Channel {
    int socket;
    int outlet; // 0, unless it writes to a pipe of its own
    GString *received;
    gsize consumed;
};

Channel *channel_new(int *far_end, GError **error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        fail(error, EXIT_FAULT, "Cannot make a socket: %s. Try a lower --concurrency.", g_strerror(errno));
        return NULL;
    }
    Channel *self = g_new(Channel, 1);
    *self = (Channel){.socket = ends[0], .received = g_string_new(NULL)};
    *far_end = ends[1];
    return self;
}

Channel *channel_to_parent(void) {
    Channel *self = g_new(Channel, 1);
    *self = (Channel){.socket = STDIN_FILENO, .outlet = dup(STDOUT_FILENO), .received = g_string_new(NULL)};
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return self;
}

void channel_free(Channel *self) {
    if (self->outlet)
        close(self->outlet);
    close(self->socket);
    g_string_free(self->received, TRUE);
    g_free(self);
}

gboolean channel_write(Channel *self, const void *bytes, gsize length) {
    for (gsize sent = 0; sent < length;) {
        const char *rest = (const char *)bytes + sent;
        ssize_t count = TEMP_FAILURE_RETRY(self->outlet ? write(self->outlet, rest, length - sent)
                                                        : send(self->socket, rest, length - sent, MSG_NOSIGNAL));
        if (count < 0)
            return FALSE;
        sent += (gsize)count;
    }
    return TRUE;
}

gboolean channel_pass(Channel *self, char command, int far_end) {
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof far_end)] = {0};
    struct iovec byte = {.iov_base = &command, .iov_len = 1};
    struct msghdr message = {
        .msg_iov = &byte, .msg_iovlen = 1, .msg_control = control, .msg_controllen = sizeof control};
    struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    *header = (struct cmsghdr){.cmsg_len = CMSG_LEN(sizeof far_end), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(header), &far_end, sizeof far_end);
    gboolean sent = TEMP_FAILURE_RETRY(sendmsg(self->socket, &message, MSG_NOSIGNAL)) == 1;
    close(far_end);
    return sent;
}

gboolean channel_read(Channel *self, void *bytes, gsize length) {
    for (gsize taken = 0; taken < length;) {
        ssize_t count = TEMP_FAILURE_RETRY(read(self->socket, (char *)bytes + taken, length - taken));
        if (count <= 0)
            return FALSE;
        taken += (gsize)count;
    }
    return TRUE;
}

gboolean channel_await(Channel *self, int timeout_ms) {
    return TEMP_FAILURE_RETRY(poll(&(struct pollfd){.fd = self->socket, .events = POLLIN}, 1, timeout_ms)) > 0;
}

ChannelState channel_read_line(Channel *self, int timeout_ms, char **line) {
    for (;;) {
        char *start = self->received->str + self->consumed;
        char *end = memchr(start, '\n', self->received->len - self->consumed);
        if (end) {
            *end = '\0';
            *line = start;
            self->consumed += (gsize)(end + 1 - start);
            return CHANNEL_READY;
        }
        g_string_erase(self->received, 0, (gssize)self->consumed);
        self->consumed = 0;

        if (!channel_await(self, timeout_ms))
            return CHANNEL_SILENT;
        char chunk[16384];
        ssize_t count = TEMP_FAILURE_RETRY(read(self->socket, chunk, sizeof chunk));
        if (count <= 0)
            return CHANNEL_CLOSED;
        g_string_append_len(self->received, chunk, count);
    }
}
