// One test host: a new process, or a clone of a frozen one. docs/host-protocol.md has the commands.
#pragma once

#include "host/switchboard.h"
#include "platform/process.h"
#include "setup/test_filter.h"

typedef struct Host Host;

// They count from the latest command. Another thread may tighten the clock meanwhile.
typedef struct {
    _Atomic gint64 clock_us; // time spent waiting for a processor does not count; 0 for no limit
    guint64 memory_bytes;    // 0 for no limit
    // A shorter clock for a process that has also taken more steps than this.
    gint64 busy_clock_us, busy_steps;
} Limits;

typedef enum {
    REPLY_LINE, // all others end the command
    REPLY_DONE,
    REPLY_ERROR,
    REPLY_CRASHED,
    REPLY_RAN_AWAY,
    REPLY_TOO_SLOW,
    REPLY_TOO_BIG,
} ReplyKind;

typedef struct {
    ReplyKind kind;
    const char *word;      // such as "pass"
    const char *fields[3]; // never NULL; valid until the next reply
} Reply;

// Watches `switchboard` while it waits. Does not wait for the process to be ready.
Host *host_start(const ProcessOptions *options, const Switchboard *switchboard, GError **error);

// Ends the process and all that it started.
void host_free(Host *self);

void host_send(Host *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
void host_acknowledge(Host *self);
Reply host_receive(Host *self, const Limits *limits);

// Sends a command whose lines do not matter, and tells whether it was done.
gboolean host_do(Host *self, const char *command, const char *argument);

// NULL once it is frozen, or else the reason. The caller frees it.
char *host_freeze(Host *self);
gboolean host_thaw(Host *self);

// NULL if the frozen host is gone or cannot be cloned. One clone may run at a time.
Host *host_clone(Host *frozen);

// The filter that this host and its clones discover tests under, or NULL.
void host_set_filter(Host *self, const TestFilter *filter);
const TestFilter *host_filter(const Host *self);

guint64 host_peak_bytes(const Host *self);

// The time for which it has had a processor, and has waited for one.
gint64 host_busy_us(const Host *self);
gint64 host_queued_us(const Host *self);

// The time that it and its snapshots had spent on compiling methods when it was last done with a command.
gint64 host_compiled_us(const Host *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Host, host_free)
