// The compiler adapter's process, and the messages to and from it. The other end is dotnet/Allele.FlatTree/Wire.cs.
#pragma once

#include "base/reader.h"
#include "project/toolchain.h"

typedef struct Wire Wire;

Wire *wire_open(const Toolchain *toolchain, const char *scratch, GError **error);

// To the analyzer that started this process.
Wire *wire_attach(void);
void wire_free(Wire *self);

// Ends the process and starts another.
gboolean wire_reopen(Wire *self, GError **error);

// The file in which woven generators look for their switches.
const char *wire_switches_path(const Wire *self);

// Starts a request, which makes the last reply invalid.
void wire_begin(Wire *self, const char *request);
void wire_put_number(Wire *self, guint number);
void wire_put_bytes(Wire *self, const char *bytes, gsize length);
void wire_put_text(Wire *self, const char *text);

// A process that is gone shows in the reply.
void wire_send(Wire *self);

// FALSE if the process works for that long without a reply, or grows by that much.
gboolean wire_await(Wire *self, gint64 clock_us, guint64 most_growth_bytes);

// The reply to the latest request. Those to earlier ones are dropped.
Reader wire_receive(Wire *self);

// Sends, then receives.
Reader wire_exchange(Wire *self);

// Fails with what the process said, if the reply was broken.
gboolean wire_check(const Wire *self, const Reader *reply, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Wire, wire_free)
