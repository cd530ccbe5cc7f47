#include "setup/sieve.h"

#include "setup/test_filter.h"

struct Sieve {
    Host *host;
    const TestFilter *filter; // may be NULL
    GString *keep;            // the command
    guint listed;
};

Sieve *sieve_start(Host *host) {
    Sieve *self = g_new(Sieve, 1);
    *self = (Sieve){host, host_filter(host), g_string_new("keep"), 0};
    host_send(host, self->filter ? "discover\tproperties" : "discover");
    return self;
}

void sieve_free(Sieve *self) {
    g_string_free(self->keep, TRUE);
    g_free(self);
}

Reply sieve_receive(Sieve *self, const Limits *limits) {
    Reply reply = host_receive(self->host, limits);
    for (; self->filter && reply.kind == REPLY_LINE; reply = host_receive(self->host, limits)) {
        g_auto(GStrv) properties = g_strsplit(reply.fields[2], "\t", -1);
        guint number = self->listed++;
        if (test_filter_passes(self->filter, (const char *const *)properties)) {
            g_string_append_printf(self->keep, "\t%u", number);
            return reply;
        }
    }
    if (!self->filter || reply.kind != REPLY_DONE)
        return reply;
    host_send(self->host, "%s", self->keep->str);
    return host_receive(self->host, limits);
}
