#include "run/roster.h"

#include "setup/sieve.h"

static void listed_test_clear(gpointer item) {
    ListedTest *test = item;
    g_free(test->method);
    g_free(test->name);
    g_free(test->path);
}

Roster *roster_new(void) {
    Roster *self = g_array_new(FALSE, FALSE, sizeof(ListedTest));
    g_array_set_clear_func(self, listed_test_clear);
    return self;
}

Reply roster_discover(Roster *self, Host *host, const Limits *limits) {
    g_autoptr(Sieve) sieve = sieve_start(host);
    Reply reply;
    while ((reply = sieve_receive(sieve, limits)).kind == REPLY_LINE) {
        ListedTest test = {.method = g_strdup(reply.fields[0]), .name = g_utf8_make_valid(reply.fields[1], -1)};
        g_array_append_val(self, test);
    }
    return reply;
}

void roster_locate(Roster *self, Host *host) {
    host_send(host, "locate");
    for (Reply reply; (reply = host_receive(host, &(Limits){0})).kind == REPLY_LINE;) {
        gint number = roster_number(self, reply.fields[0]);
        if (number != NO_TEST && !roster_at(self, number)->path) {
            roster_at(self, number)->line = (guint)g_ascii_strtoull(reply.fields[1], NULL, 10);
            roster_at(self, number)->path = g_strdup(reply.fields[2]);
        }
    }
}

gboolean roster_matches(const Roster *self, const Roster *other) {
    for (guint i = 0; self->len == other->len && i < self->len; i++)
        if (!g_str_equal(roster_at(self, i)->method, roster_at(other, i)->method))
            return FALSE;
    return self->len == other->len;
}

gint roster_number(const Roster *self, const char *field) {
    gint64 number = NO_TEST;
    return g_ascii_string_to_signed(field, 10, NO_TEST, (gint64)self->len - 1, &number, NULL) ? (gint)number : NO_TEST;
}
