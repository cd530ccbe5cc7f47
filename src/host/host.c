#include "host/host.h"

#include <string.h>

#include "base/interrupt.h"
#include "platform/guardian.h"
#include "platform/usage.h"

enum {
    POLL_MS = 5,
    CHECKS_PER_CENSUS = 20,
    MOST_DESCENDANTS = 256,
    DESCENDANTS_MEMORY_FACTOR = 4,
    LONGEST_EXIT_MS = 10 * 1000
};

// For commands that run none of the user's code.
static const Limits chore_limits = {.clock_us = 120 * G_TIME_SPAN_SECOND};

struct Host {
    ProcessId process;
    Channel *channel;
    const Switchboard *switchboard;
    const TestFilter *filter;
    gboolean is_clone;
    gint64 sent_at, checked_at;
    gint64 queued_us; // as last read
    gint64 compiled_us;
    guint checks;
};

Host *host_start(const ProcessOptions *options, const Switchboard *switchboard, GError **error) {
    Host host = {.switchboard = switchboard};
    ProcessOptions with_channel = *options;
    with_channel.channel = &host.channel;
    host.process = process_start(&with_channel, error);
    return host.process ? g_memdup2(&host, sizeof host) : NULL;
}

void host_free(Host *self) {
    if (self->process)
        process_kill(self->process);
    // Only its snapshot can collect a clone. It has stopped writing to files once its socket is closed.
    for (char *line; self->is_clone && self->process;)
        if (channel_read_line(self->channel, LONGEST_EXIT_MS, &line) != CHANNEL_READY)
            break;
    if (!self->is_clone)
        process_finish(self->process);
    channel_free(self->channel);
    g_free(self);
}

static void start_clock(Host *self) {
    self->sent_at = self->checked_at = g_get_monotonic_time();
}

void host_send(Host *self, const char *format, ...) {
    g_autoptr(GString) line = g_string_new(NULL);
    va_list arguments;
    va_start(arguments, format);
    g_string_vprintf(line, format, arguments);
    va_end(arguments);
    g_string_append_c(line, '\n');
    // A host that is gone shows at the next reply.
    channel_write(self->channel, line->str, line->len);
    start_clock(self);
}

void host_acknowledge(Host *self) {
    channel_write(self->channel, "\n", 1);
}

static gboolean has_run_for(Host *self, gint64 limit_us) {
    gint64 elapsed_us = self->checked_at - self->sent_at;
    if (limit_us == 0 || elapsed_us - self->queued_us <= limit_us)
        return FALSE;
    self->queued_us = process_queued_us(self->process);
    return elapsed_us - self->queued_us > limit_us;
}

static gboolean is_too_big(Host *self, guint64 most_bytes) {
    Descendants descendants = {0};
    if (++self->checks % CHECKS_PER_CENSUS == 0)
        descendants = process_descendants(self->process, MOST_DESCENDANTS);
    return process_resident_bytes(self->process) > most_bytes || descendants.count == MOST_DESCENDANTS ||
           descendants.private_bytes > DESCENDANTS_MEMORY_FACTOR * most_bytes;
}

// REPLY_LINE while the process is within its limits.
static ReplyKind check_limits(Host *self, const Limits *limits) {
    gint64 now = g_get_monotonic_time();
    if (now - self->checked_at < POLL_MS * G_TIME_SPAN_MILLISECOND)
        return REPLY_LINE;
    self->checked_at = now;
    if (interrupt_is_pending())
        return REPLY_CRASHED;
    if (switchboard_ran_away(self->switchboard))
        return REPLY_RAN_AWAY;
    if (limits->memory_bytes && is_too_big(self, limits->memory_bytes))
        return REPLY_TOO_BIG;
    gboolean is_busy = limits->busy_clock_us && switchboard_steps_taken(self->switchboard) > limits->busy_steps;
    return has_run_for(self, is_busy ? limits->busy_clock_us : limits->clock_us) ? REPLY_TOO_SLOW : REPLY_LINE;
}

static Reply split_line(char *line) {
    Reply reply = {REPLY_LINE, line, {"", "", ""}};
    for (gsize i = 0; i < G_N_ELEMENTS(reply.fields) && (line = strchr(line, '\t')); i++) {
        *line++ = '\0';
        reply.fields[i] = line;
    }
    if (g_str_equal(reply.word, "done"))
        reply.kind = REPLY_DONE;
    if (g_str_equal(reply.word, "error"))
        reply.kind = REPLY_ERROR;
    return reply;
}

Reply host_receive(Host *self, const Limits *limits) {
    for (;;) {
        char *line = NULL;
        ReplyKind breach = check_limits(self, limits);
        ChannelState state = breach == REPLY_LINE ? channel_read_line(self->channel, POLL_MS, &line) : CHANNEL_CLOSED;
        if (state == CHANNEL_CLOSED)
            return (Reply){breach == REPLY_LINE ? REPLY_CRASHED : breach, "", {"", "", ""}};
        if (state != CHANNEL_READY || g_str_has_prefix(line, "ready\t"))
            continue;
        Reply reply = split_line(line);
        if (reply.kind == REPLY_DONE)
            self->compiled_us = g_ascii_strtoll(reply.fields[0], NULL, 10);
        return reply;
    }
}

gboolean host_do(Host *self, const char *command, const char *argument) {
    host_send(self, "%s%s%s", command, argument ? "\t" : "", argument ? argument : "");
    Reply reply = {REPLY_LINE};
    while (reply.kind == REPLY_LINE)
        reply = host_receive(self, &chore_limits);
    return reply.kind == REPLY_DONE;
}

char *host_freeze(Host *self) {
    host_send(self, "freeze");
    Reply reply = host_receive(self, &chore_limits);
    if (g_str_equal(reply.word, "frozen"))
        return NULL;
    return g_strdup(*reply.fields[0] ? reply.fields[0] : "the host stopped");
}

// The id that a process gives when it is ready, or 0.
static ProcessId await_ready(Channel *channel) {
    char *line = NULL;
    if (channel_read_line(channel, LONGEST_EXIT_MS, &line) != CHANNEL_READY)
        return 0;
    Reply reply = split_line(line);
    return g_str_equal(reply.word, "ready") ? (ProcessId)g_ascii_strtoll(reply.fields[0], NULL, 10) : 0;
}

gboolean host_thaw(Host *self) {
    return channel_write(self->channel, "t", 1) && await_ready(self->channel);
}

Host *host_clone(Host *frozen) {
    int far_end = -1;
    Channel *channel = channel_new(&far_end, NULL);
    if (!channel)
        return NULL;
    g_autoptr(Host) self = g_new(Host, 1);
    *self = (Host){.channel = channel, .switchboard = frozen->switchboard, .filter = frozen->filter, .is_clone = TRUE};
    self->process = channel_pass(frozen->channel, 'c', far_end) ? await_ready(channel) : 0;
    if (!self->process)
        return NULL;
    guardian_watch(self->process);
    return g_steal_pointer(&self);
}

void host_set_filter(Host *self, const TestFilter *filter) {
    self->filter = filter;
}

const TestFilter *host_filter(const Host *self) {
    return self->filter;
}

guint64 host_peak_bytes(const Host *self) {
    return process_peak_bytes(self->process);
}

gint64 host_busy_us(const Host *self) {
    return process_busy_us(self->process);
}

gint64 host_queued_us(const Host *self) {
    return process_queued_us(self->process);
}

gint64 host_compiled_us(const Host *self) {
    return self->compiled_us;
}
