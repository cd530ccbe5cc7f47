#include "platform/link.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/error.h"
#include "base/interrupt.h"

// A signal may come just before a wait begins.
enum { POLL_MS = 500, BACKLOG = 8 };

struct Link {
    int input, output;
};

struct Listener {
    int socket;
};

static void do_nothing(G_GNUC_UNUSED int number) {}

static Link *link_new(int input, int output) {
    // Not SIG_IGN, which the tests would inherit.
    (void)signal(SIGPIPE, do_nothing);
    return g_memdup2(&(Link){input, output}, sizeof(Link));
}

static gboolean await(int descriptor, short events) {
    while (!interrupt_is_pending())
        if (poll(&(struct pollfd){.fd = descriptor, .events = events}, 1, POLL_MS) > 0)
            return TRUE;
    return FALSE;
}

Link *link_of_stdio(void) {
    return link_new(STDIN_FILENO, STDOUT_FILENO);
}

void link_free(Link *self) {
    if (self->input == self->output) {
        // The guardian has a copy of the descriptor.
        shutdown(self->input, SHUT_RDWR);
        close(self->input);
    }
    g_free(self);
}

gsize link_read(Link *self, char *bytes, gsize most) {
    while (await(self->input, POLLIN)) {
        ssize_t count = read(self->input, bytes, most);
        if (count >= 0 || (errno != EAGAIN && errno != EINTR))
            return (gsize)MAX(count, 0);
    }
    return 0;
}

gboolean link_write(Link *self, const char *bytes, gsize length) {
    for (gsize sent = 0; sent < length;) {
        ssize_t count = await(self->output, POLLOUT) ? write(self->output, bytes + sent, length - sent) : 0;
        if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR))
            return FALSE;
        sent += (gsize)MAX(count, 0);
    }
    return TRUE;
}

Listener *listener_new(const char *address, guint port, GError **error) {
    g_autofree char *service = g_strdup_printf("%u", port);
    struct addrinfo wanted = {.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV, .ai_socktype = SOCK_STREAM}, *found = NULL;
    if (getaddrinfo(g_ascii_strcasecmp(address, "localhost") == 0 ? "127.0.0.1" : address, service, &wanted, &found)) {
        fail(error, EXIT_USAGE, "--address does not take '%s'. Give localhost, or an IP address of this machine.",
             address);
        return NULL;
    }
    g_autoptr(Listener) self = g_new(Listener, 1);
    self->socket = socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    gboolean ok = self->socket >= 0 &&
                  setsockopt(self->socket, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
                  bind(self->socket, found->ai_addr, found->ai_addrlen) == 0 && listen(self->socket, BACKLOG) == 0;
    if (!ok)
        fail(error, EXIT_FAULT, "Cannot listen on port %u of %s: %s. Choose another --port or --address.", port,
             address, g_strerror(errno));
    freeaddrinfo(found);
    return ok ? g_steal_pointer(&self) : NULL;
}

void listener_free(Listener *self) {
    if (self->socket >= 0)
        close(self->socket);
    g_free(self);
}

guint listener_port(const Listener *self) {
    // The port lies at the same place in both families.
    struct sockaddr_in6 address = {0};
    getsockname(self->socket, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    return ntohs(address.sin6_port);
}

Link *listener_accept(Listener *self) {
    while (await(self->socket, POLLIN)) {
        int client = accept4(self->socket, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
        if (client >= 0) {
            setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
            return link_new(client, client);
        }
    }
    return NULL;
}
