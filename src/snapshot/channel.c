// Sends lines, and receives bytes with their descriptors, whether or not the host made the socket non-blocking.
#include "snapshot/channel.h"

#include <errno.h>
#include <poll.h>
#include <stdbool.h>
#include <string.h>
#include <sys/socket.h>

static bool may_retry(int channel, short event) {
    if (errno == EAGAIN)
        return poll(&(struct pollfd){.fd = channel, .events = event}, 1, -1) >= 0 || errno == EINTR;
    return errno == EINTR;
}

void channel_send(int channel, const char *word, const Text *detail) {
    char line[2 * TEXT_CAPACITY];
    char *end = stpcpy(line, word);
    if (detail) {
        *end++ = '\t';
        end = stpcpy(end, detail->bytes);
    }
    *end++ = '\n';
    for (const char *rest = line; rest < end;) {
        ssize_t sent = send(channel, rest, (size_t)(end - rest), MSG_NOSIGNAL);
        if (sent >= 0)
            rest += sent;
        else if (!may_retry(channel, POLLOUT))
            return;
    }
}

int channel_receive(int channel, int *attached) {
    unsigned char command = 0;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof *attached)];
    struct msghdr message = {
        .msg_iov = &(struct iovec){.iov_base = &command, .iov_len = 1},
        .msg_iovlen = 1,
        .msg_control = control,
        .msg_controllen = sizeof control,
    };
    ssize_t received;
    do
        received = recvmsg(channel, &message, MSG_CMSG_CLOEXEC);
    while (received < 0 && may_retry(channel, POLLIN));
    if (received <= 0)
        return CHANNEL_CLOSED;

    const struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    if (header && header->cmsg_level == SOL_SOCKET && header->cmsg_type == SCM_RIGHTS)
        memcpy(attached, CMSG_DATA(header), sizeof *attached);
    return command;
}
