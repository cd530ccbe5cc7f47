// The other side is dotnet/Allele.Compiler/Server.cs.
#include "compiler/adapter.h"

#include <string.h>

#include "base/error.h"
#include "platform/process.h"

enum { POLL_MS = 20, MOST_GENERATOR_BYTES = 1024 * 1024 * 1024 };

struct Adapter {
    const Toolchain *toolchain;
    const char *scratch;
    char *log, *switches_path;
    GByteArray *message; // a request, then its reply
    ProcessId process;
    Channel *channel;
    gboolean is_warming;
};

static void put_number(Adapter *self, guint number) {
    guint32 little = GUINT32_TO_LE(number);
    g_byte_array_append(self->message, (const guint8 *)&little, sizeof little);
}

static void put_bytes(Adapter *self, const char *bytes, gsize length) {
    put_number(self, (guint)length);
    g_byte_array_append(self->message, (const guint8 *)bytes, (guint)length);
}

static void put_text(Adapter *self, const char *text) {
    put_bytes(self, text, strlen(text));
}

static void put_sources(Adapter *self, const GArray *sources) {
    put_number(self, sources->len);
    for (guint i = 0; i < sources->len; i++) {
        const EditedSource *edited = &g_array_index(sources, EditedSource, i);
        put_number(self, edited->source);
        put_bytes(self, edited->text->str, edited->text->len);
    }
}

static void begin(Adapter *self, const char *request) {
    g_byte_array_set_size(self->message, 0);
    put_text(self, request);
}

static gboolean receive(Adapter *self) {
    guint32 length = 0;
    return channel_read(self->channel, &length, sizeof length) &&
           channel_read(self->channel, g_byte_array_set_size(self->message, GUINT32_FROM_LE(length))->data,
                        GUINT32_FROM_LE(length));
}

// A process that is gone shows in the reply.
static void send_request(Adapter *self) {
    channel_write(self->channel, self->message->data, self->message->len);
}

static Reader take_reply(Adapter *self) {
    gboolean answered = (!self->is_warming || receive(self)) && receive(self);
    self->is_warming = FALSE;
    return (Reader){.at = self->message->data, .left = answered ? self->message->len : 0, .broken = !answered};
}

static Reader exchange(Adapter *self) {
    send_request(self);
    return take_reply(self);
}

static gboolean was_whole(Adapter *self, const Reader *reply, GError **error) {
    if (!reply->broken)
        return TRUE;
    g_autofree char *log = NULL;
    g_file_get_contents(self->log, &log, NULL, NULL);
    return fail(error, EXIT_FAULT,
                "The C# compiler stopped unexpectedly. It may have run out of memory, or of space "
                "in the temp folder. It said:\n%.2000s",
                log ? log : "");
}

static gboolean launch(Adapter *self, GError **error) {
    g_autofree char *program = toolchain_asset(self->toolchain, "compiler/Allele.Compiler.dll");
    g_autofree char *roslyn = g_build_filename(self->toolchain->sdk, "Roslyn", "bincore", NULL);
    g_autofree char *temp = g_strconcat("TMPDIR=", self->scratch, NULL);
    g_autofree char *switches = g_strconcat("ALLELE_SWITCHES=", self->switches_path, NULL);
    ProcessOptions options = {
        .arguments = (const char *[]){self->toolchain->dotnet, "exec", program, roslyn, NULL},
        .settings = (const char *[]){temp, switches, "DOTNET_EnableDiagnostics=0", "DOTNET_EnableWriteXorExecute=0",
                                     "DOTNET_GCgen0size=0x4000000", NULL},
        .log = self->log,
        .channel = &self->channel,
    };
    self->process = process_start(&options, error);
    return self->process != 0;
}

static void stop(Adapter *self) {
    if (!self->process)
        return;
    process_kill(self->process);
    process_finish(self->process);
    channel_free(self->channel);
    self->process = 0;
}

Adapter *adapter_start(const Toolchain *toolchain, const char *scratch, GError **error) {
    g_autoptr(Adapter) self = g_new(Adapter, 1);
    *self = (Adapter){toolchain, scratch, g_build_filename(scratch, "compiler.log", NULL),
                      g_build_filename(scratch, "compiler.switches", NULL), .message = g_byte_array_new()};
    if (!launch(self, error))
        return NULL;
    g_autofree char *sample = toolchain_asset(toolchain, "WarmUp.cs");
    begin(self, "warm");
    put_text(self, sample);
    send_request(self);
    self->is_warming = TRUE;
    return g_steal_pointer(&self);
}

void adapter_free(Adapter *self) {
    stop(self);
    g_byte_array_unref(self->message);
    g_free(self->switches_path);
    g_free(self->log);
    g_free(self);
}

const char *adapter_switches_path(const Adapter *self) {
    return self->switches_path;
}

static void put_project(Adapter *self, const Project *project) {
    put_text(self, project->folder);
    put_number(self, g_strv_length(project->compiler_arguments));
    for (char **argument = project->compiler_arguments; *argument; argument++)
        put_text(self, *argument);
}

static void source_free(Source *self) {
    g_clear_pointer(&self->tree, tree_free);
    g_free(self->path);
    g_free(self->text);
    g_free(self);
}

GPtrArray *adapter_open(Adapter *self, const Project *project, GError **error) {
    begin(self, "open");
    put_project(self, project);
    Reader reply = exchange(self);
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)source_free);
    for (guint count = reader_count(&reply, 1); sources->len < count;) {
        Source *source = g_new0(Source, 1);
        source->number = sources->len;
        source->path = reader_text(&reply);
        Reader ahead = reply;
        source->length = reader_count(&ahead, 1);
        source->text = reader_text(&reply);
        g_ptr_array_add(sources, source);
    }
    return was_whole(self, &reply, error) ? g_steal_pointer(&sources) : NULL;
}

gboolean adapter_read(Adapter *self, const GPtrArray *sources, GError **error) {
    begin(self, "read");
    put_number(self, sources->len);
    for (guint i = 0; i < sources->len; i++)
        put_number(self, ((const Source *)sources->pdata[i])->number);

    Reader reply = exchange(self);
    reply.broken |= reader_number(&reply) != sources->len;
    for (guint i = 0; i < sources->len && !reply.broken; i++) {
        Source *source = sources->pdata[i];
        source->tree = tree_decode(reader_bytes(&reply), source->text, source->length);
        reply.broken |= !source->tree;
    }
    return was_whole(self, &reply, error);
}

static GArray *array_that_clears(guint item_size, GDestroyNotify clear) {
    GArray *array = g_array_new(FALSE, FALSE, item_size);
    g_array_set_clear_func(array, clear);
    return array;
}

static void edited_source_clear(gpointer edited) {
    g_string_free(((EditedSource *)edited)->text, TRUE);
}

GArray *edited_sources_new(void) {
    return array_that_clears(sizeof(EditedSource), edited_source_clear);
}

static void finding_clear(gpointer finding) {
    g_free(((Finding *)finding)->error);
    g_free(((Finding *)finding)->type);
    g_free(((Finding *)finding)->value);
}

// Returns the number of probes.
static guint put_variants(Adapter *self, const Variant *variants, guint count) {
    put_number(self, count);
    guint probe_count = 0;
    for (const Variant *variant = variants; variant < variants + count; variant++) {
        put_sources(self, variant->sources);
        put_number(self, variant->probes->len);
        for (guint i = 0; i < variant->probes->len; i++, probe_count++) {
            const Probe *probe = &g_array_index(variant->probes, Probe, i);
            put_number(self, probe->source);
            put_number(self, probe->unit_start);
            put_number(self, probe->unit_end);
            put_number(self, probe->expression_start);
            put_number(self, probe->expression_end);
        }
    }
    return probe_count;
}

GPtrArray *adapter_digest(Adapter *self, const Variant *variants, guint count, GError **error) {
    begin(self, "digest");
    guint probe_count = put_variants(self, variants, count);
    Reader reply = exchange(self);
    reply.broken |= reader_number(&reply) != probe_count;
    g_autoptr(GPtrArray) digests = g_ptr_array_new_with_free_func(g_free);
    while (digests->len < probe_count && !reply.broken)
        g_ptr_array_add(digests, reader_text(&reply));
    return was_whole(self, &reply, error) ? g_steal_pointer(&digests) : NULL;
}

GArray *adapter_check(Adapter *self, const Variant *variants, guint count, GError **error) {
    begin(self, "check");
    guint probe_count = put_variants(self, variants, count);
    Reader reply = exchange(self);
    reply.broken |= reader_number(&reply) != probe_count;
    g_autoptr(GArray) findings = array_that_clears(sizeof(Finding), finding_clear);
    while (findings->len < probe_count && !reply.broken) {
        Finding finding = {.error = reader_text(&reply)};
        finding.type = reader_text(&reply);
        finding.is_constant = reader_number(&reply) != 0;
        finding.value = reader_text(&reply);
        g_array_append_val(findings, finding);
    }
    return was_whole(self, &reply, error) ? g_steal_pointer(&findings) : NULL;
}

static void compile_error_clear(gpointer compile_error) {
    g_free(((CompileError *)compile_error)->message);
}

GArray *adapter_emit(Adapter *self, const GArray *sources, const char *extra_source, const char *path, GError **error) {
    begin(self, "emit");
    put_sources(self, sources);
    put_text(self, extra_source);
    put_text(self, path);

    Reader reply = exchange(self);
    g_autoptr(GArray) errors = array_that_clears(sizeof(CompileError), compile_error_clear);
    for (guint count = reader_count(&reply, 1); errors->len < count;) {
        CompileError found = {.source = reader_number(&reply)};
        found.offset = reader_number(&reply);
        found.message = reader_text(&reply);
        g_array_append_val(errors, found);
    }
    return was_whole(self, &reply, error) ? g_steal_pointer(&errors) : NULL;
}

// FALSE if no reply comes within the limits.
static gboolean await_generators(Adapter *self, gint64 clock_us) {
    gint64 deadline = g_get_monotonic_time() + clock_us - process_queued_us(self->process);
    guint64 most_bytes = process_resident_bytes(self->process) + MOST_GENERATOR_BYTES;
    while (clock_us && !channel_await(self->channel, POLL_MS))
        if (g_get_monotonic_time() - process_queued_us(self->process) > deadline ||
            process_resident_bytes(self->process) > most_bytes)
            return FALSE;
    return TRUE;
}

gboolean adapter_rebuild(Adapter *self, const RebuildRequest *request, RebuildReply *reply, GError **error) {
    begin(self, "rebuild");
    put_project(self, request->project);
    put_text(self, request->path);
    put_text(self, request->text);
    put_number(self, request->replacements->len);
    for (guint i = 0; i < request->replacements->len; i++)
        put_text(self, request->replacements->pdata[i]);
    send_request(self);

    *reply = (RebuildReply){.is_endless = !await_generators(self, request->clock_us)};
    Reader bytes = reply->is_endless ? (Reader){.broken = TRUE} : take_reply(self);
    if (!bytes.broken || !request->clock_us) {
        reply->error = reader_text(&bytes);
        reply->generated = reader_text(&bytes);
        return was_whole(self, &bytes, error);
    }
    reply->error = g_strdup("A generator ends the compiler.");
    stop(self);
    return launch(self, error);
}

void rebuild_reply_clear(RebuildReply *self) {
    g_clear_pointer(&self->error, g_free);
    g_clear_pointer(&self->generated, g_free);
}

static char *exchange_for_text(Adapter *self, GError **error) {
    Reader reply = exchange(self);
    g_autofree char *text = reader_text(&reply);
    return was_whole(self, &reply, error) ? g_steal_pointer(&text) : NULL;
}

char *adapter_surface(Adapter *self, GError **error) {
    begin(self, "surface");
    return exchange_for_text(self, error);
}

char *adapter_write(Adapter *self, const char *path, GError **error) {
    begin(self, "write");
    put_text(self, path);
    return exchange_for_text(self, error);
}
