// The byte stream to an editor: standard input and output, or a TCP connection. Waiting ends on Ctrl-C.
#pragma once

#include <glib.h>

typedef struct Link Link;
typedef struct Listener Listener;

Link *link_of_stdio(void);
void link_free(Link *self);

// Waits for some bytes. 0 at the end.
gsize link_read(Link *self, char *bytes, gsize most);

// FALSE if the other side is gone.
gboolean link_write(Link *self, const char *bytes, gsize length);

// `address` is a number, or "localhost". With port 0 the system chooses one.
Listener *listener_new(const char *address, guint port, GError **error);
void listener_free(Listener *self);
guint listener_port(const Listener *self);

// NULL on Ctrl-C.
Link *listener_accept(Listener *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Link, link_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Listener, listener_free)
