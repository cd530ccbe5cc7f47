#include "compiler/wire.h"

#include <string.h>

#include "base/error.h"
#include "platform/usage.h"

enum { POLL_MS = 20 };

struct Wire {
    const Toolchain *toolchain;
    const char *scratch;
    char *log, *switches_path;
    GByteArray *message; // a request, then its reply
    ProcessId process;
    Channel *channel;
    guint unanswered;
};

static gboolean launch(Wire *self, GError **error) {
    g_autofree char *program = toolchain_asset(self->toolchain, "compiler/Allele.Compiler.dll");
    g_autofree char *roslyn = g_build_filename(self->toolchain->sdk, "Roslyn", "bincore", NULL);
    g_autofree char *temp = g_strconcat("TMPDIR=", self->scratch, NULL);
    g_autofree char *switches = g_strconcat("ALLELE_SWITCHES=", self->switches_path, NULL);
    ProcessOptions options = {
        .arguments = (const char *[]){self->toolchain->dotnet, "exec", program, roslyn, NULL},
        .settings = (const char *[]){temp, switches, "DOTNET_EnableDiagnostics=0", TOOLCHAIN_QUICK_START, NULL},
        .log = self->log,
        .outlives_thread = TRUE,
        .channel = &self->channel,
    };
    self->process = process_start(&options, error);
    return self->process != 0;
}

static void stop(Wire *self) {
    if (self->process) {
        process_kill(self->process);
        process_finish(self->process);
    }
    g_clear_pointer(&self->channel, channel_free);
    self->process = 0;
    self->unanswered = 0;
}

Wire *wire_open(const Toolchain *toolchain, const char *scratch, GError **error) {
    g_autoptr(Wire) self = g_new(Wire, 1);
    *self = (Wire){toolchain, scratch, g_build_filename(scratch, "compiler.log", NULL),
                   g_build_filename(scratch, "compiler.switches", NULL), .message = g_byte_array_new()};
    return launch(self, error) ? g_steal_pointer(&self) : NULL;
}

Wire *wire_attach(void) {
    return g_memdup2(&(Wire){.message = g_byte_array_new(), .channel = channel_to_parent()}, sizeof(Wire));
}

void wire_free(Wire *self) {
    stop(self);
    g_byte_array_unref(self->message);
    g_free(self->switches_path);
    g_free(self->log);
    g_free(self);
}

gboolean wire_reopen(Wire *self, GError **error) {
    stop(self);
    return launch(self, error);
}

const char *wire_switches_path(const Wire *self) {
    return self->switches_path;
}

void wire_begin(Wire *self, const char *request) {
    g_byte_array_set_size(self->message, 0);
    wire_put_text(self, request);
}

void wire_put_number(Wire *self, guint number) {
    guint32 little = GUINT32_TO_LE(number);
    g_byte_array_append(self->message, (const guint8 *)&little, sizeof little);
}

void wire_put_bytes(Wire *self, const char *bytes, gsize length) {
    wire_put_number(self, (guint)length);
    g_byte_array_append(self->message, (const guint8 *)bytes, (guint)length);
}

void wire_put_text(Wire *self, const char *text) {
    wire_put_bytes(self, text, strlen(text));
}

void wire_send(Wire *self) {
    channel_write(self->channel, self->message->data, self->message->len);
    self->unanswered++;
}

gboolean wire_await(Wire *self, gint64 clock_us, guint64 most_growth_bytes) {
    gint64 deadline = g_get_monotonic_time() + clock_us - process_queued_us(self->process);
    guint64 most_bytes = process_resident_bytes(self->process) + most_growth_bytes;
    while (!channel_await(self->channel, POLL_MS))
        if (g_get_monotonic_time() - process_queued_us(self->process) > deadline ||
            process_resident_bytes(self->process) > most_bytes)
            return FALSE;
    return TRUE;
}

static gboolean read_message(Wire *self) {
    guint32 length = 0;
    return channel_read(self->channel, &length, sizeof length) &&
           channel_read(self->channel, g_byte_array_set_size(self->message, GUINT32_FROM_LE(length))->data,
                        GUINT32_FROM_LE(length));
}

Reader wire_receive(Wire *self) {
    for (; self->unanswered > 0; self->unanswered--)
        if (!read_message(self))
            return (Reader){.broken = TRUE};
    return (Reader){.at = self->message->data, .left = self->message->len};
}

Reader wire_exchange(Wire *self) {
    wire_send(self);
    return wire_receive(self);
}

gboolean wire_check(const Wire *self, const Reader *reply, GError **error) {
    if (!reply->broken)
        return TRUE;
    if (!self->log)
        return fail(error, EXIT_FAULT, "No analyzer answers. Only the package Allele.Analyzers runs this command.");
    g_autofree char *log = NULL;
    g_file_get_contents(self->log, &log, NULL, NULL);
    return fail(error, EXIT_FAULT,
                "The C# compiler stopped unexpectedly. It may have run out of memory, or of space "
                "in the temp folder. It said:\n%.2000s",
                log ? log : "");
}
