// Writes each request and reads its reply. The other side is dotnet/Allele.Compiler/Server.cs.
#include "compiler/adapter.h"

enum { MOST_GENERATOR_BYTES = 1024 * 1024 * 1024 };

struct Adapter {
    Wire *wire;
};

Adapter *adapter_start(const Toolchain *toolchain, const char *scratch, GError **error) {
    Wire *wire = wire_open(toolchain, scratch, error);
    if (!wire)
        return NULL;
    g_autofree char *sample = toolchain_asset(toolchain, "WarmUp.cs");
    wire_begin(wire, "warm");
    wire_put_text(wire, sample);
    wire_send(wire);
    return g_memdup2(&(Adapter){wire}, sizeof(Adapter));
}

Adapter *adapter_attach(void) {
    return g_memdup2(&(Adapter){wire_attach()}, sizeof(Adapter));
}

Wire *adapter_wire(const Adapter *self) {
    return self->wire;
}

void adapter_free(Adapter *self) {
    wire_free(self->wire);
    g_free(self);
}

const char *adapter_switches_path(const Adapter *self) {
    return wire_switches_path(self->wire);
}

static void put_sources(Adapter *self, const GArray *sources) {
    wire_put_number(self->wire, sources->len);
    for (guint i = 0; i < sources->len; i++) {
        const EditedSource *edited = &g_array_index(sources, EditedSource, i);
        wire_put_number(self->wire, edited->source);
        wire_put_bytes(self->wire, edited->text->str, edited->text->len);
    }
}

static void put_project(Adapter *self, const Project *project) {
    wire_put_text(self->wire, project->folder);
    wire_put_number(self->wire, g_strv_length(project->compiler_arguments));
    for (char **argument = project->compiler_arguments; *argument; argument++)
        wire_put_text(self->wire, *argument);
}

static void source_free(Source *self) {
    g_clear_pointer(&self->tree, tree_free);
    g_free(self->path);
    g_free(self->text);
    g_free(self);
}

static GPtrArray *exchange_for_sources(Adapter *self, GError **error) {
    Reader reply = wire_exchange(self->wire);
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
    return wire_check(self->wire, &reply, error) ? g_steal_pointer(&sources) : NULL;
}

GPtrArray *adapter_open(Adapter *self, const Project *project, GError **error) {
    wire_begin(self->wire, "open");
    put_project(self, project);
    return exchange_for_sources(self, error);
}

GPtrArray *adapter_begin_scan(Adapter *self, GError **error) {
    wire_begin(self->wire, "sources");
    return exchange_for_sources(self, error);
}

static gboolean read_trees(Adapter *self, const char *request, const GPtrArray *sources, GError **error) {
    wire_begin(self->wire, request);
    wire_put_number(self->wire, sources->len);
    for (guint i = 0; i < sources->len; i++)
        wire_put_number(self->wire, ((const Source *)sources->pdata[i])->number);

    Reader reply = wire_exchange(self->wire);
    reply.broken |= reader_number(&reply) != sources->len;
    for (guint i = 0; i < sources->len && !reply.broken; i++) {
        Source *source = sources->pdata[i];
        source->tree = tree_decode(reader_bytes(&reply), source->text, source->length);
        reply.broken |= !source->tree;
    }
    return wire_check(self->wire, &reply, error);
}

void adapter_forget(Adapter *self) {
    wire_begin(self->wire, "forget");
    wire_send(self->wire);
}

gboolean adapter_read(Adapter *self, const GPtrArray *sources, GError **error) {
    return read_trees(self, "read", sources, error);
}

gboolean adapter_read_scanned(Adapter *self, const GPtrArray *sources, GError **error) {
    return read_trees(self, "trees", sources, error);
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
    wire_put_number(self->wire, count);
    guint probe_count = 0;
    for (const Variant *variant = variants; variant < variants + count; variant++) {
        put_sources(self, variant->sources);
        wire_put_number(self->wire, variant->probes->len);
        for (guint i = 0; i < variant->probes->len; i++, probe_count++) {
            const Probe *probe = &g_array_index(variant->probes, Probe, i);
            wire_put_number(self->wire, probe->source);
            wire_put_number(self->wire, probe->unit_start);
            wire_put_number(self->wire, probe->unit_end);
            wire_put_number(self->wire, probe->expression_start);
            wire_put_number(self->wire, probe->expression_end);
        }
    }
    return probe_count;
}

GPtrArray *adapter_digest(Adapter *self, const Variant *variants, guint count, GError **error) {
    wire_begin(self->wire, "digest");
    guint probe_count = put_variants(self, variants, count);
    Reader reply = wire_exchange(self->wire);
    reply.broken |= reader_number(&reply) != probe_count;
    g_autoptr(GPtrArray) digests = g_ptr_array_new_with_free_func(g_free);
    while (digests->len < probe_count && !reply.broken)
        g_ptr_array_add(digests, reader_text(&reply));
    return wire_check(self->wire, &reply, error) ? g_steal_pointer(&digests) : NULL;
}

GArray *adapter_check(Adapter *self, const Variant *variants, guint count, GError **error) {
    wire_begin(self->wire, "check");
    guint probe_count = put_variants(self, variants, count);
    Reader reply = wire_exchange(self->wire);
    reply.broken |= reader_number(&reply) != probe_count;
    g_autoptr(GArray) findings = array_that_clears(sizeof(Finding), finding_clear);
    while (findings->len < probe_count && !reply.broken) {
        Finding finding = {.error = reader_text(&reply)};
        finding.type = reader_text(&reply);
        finding.is_constant = reader_number(&reply) != 0;
        finding.value = reader_text(&reply);
        g_array_append_val(findings, finding);
    }
    return wire_check(self->wire, &reply, error) ? g_steal_pointer(&findings) : NULL;
}

static void compile_error_clear(gpointer compile_error) {
    g_free(((CompileError *)compile_error)->message);
}

GArray *adapter_emit(Adapter *self, const GArray *sources, const char *extra_source, const char *path, GError **error) {
    wire_begin(self->wire, "emit");
    put_sources(self, sources);
    wire_put_text(self->wire, extra_source);
    wire_put_text(self->wire, path);

    Reader reply = wire_exchange(self->wire);
    g_autoptr(GArray) errors = array_that_clears(sizeof(CompileError), compile_error_clear);
    for (guint count = reader_count(&reply, 1); errors->len < count;) {
        CompileError found = {.source = reader_number(&reply)};
        found.offset = reader_number(&reply);
        found.message = reader_text(&reply);
        g_array_append_val(errors, found);
    }
    return wire_check(self->wire, &reply, error) ? g_steal_pointer(&errors) : NULL;
}

gboolean adapter_rebuild(Adapter *self, const RebuildRequest *request, RebuildReply *reply, GError **error) {
    wire_begin(self->wire, "rebuild");
    put_project(self, request->project);
    wire_put_text(self->wire, request->path);
    wire_put_text(self->wire, request->text);
    wire_put_number(self->wire, request->replacements->len);
    for (guint i = 0; i < request->replacements->len; i++)
        wire_put_text(self->wire, request->replacements->pdata[i]);
    wire_send(self->wire);

    *reply = (RebuildReply){.is_endless =
                                request->clock_us && !wire_await(self->wire, request->clock_us, MOST_GENERATOR_BYTES)};
    Reader bytes = reply->is_endless ? (Reader){.broken = TRUE} : wire_receive(self->wire);
    if (!bytes.broken || !request->clock_us) {
        reply->error = reader_text(&bytes);
        reply->generated = reader_text(&bytes);
        return wire_check(self->wire, &bytes, error);
    }
    reply->error = g_strdup("A generator ends the compiler.");
    return wire_reopen(self->wire, error);
}

void rebuild_reply_clear(RebuildReply *self) {
    g_clear_pointer(&self->error, g_free);
    g_clear_pointer(&self->generated, g_free);
}

static char *exchange_for_text(Adapter *self, GError **error) {
    Reader reply = wire_exchange(self->wire);
    g_autofree char *text = reader_text(&reply);
    return wire_check(self->wire, &reply, error) ? g_steal_pointer(&text) : NULL;
}

char *adapter_surface(Adapter *self, GError **error) {
    wire_begin(self->wire, "surface");
    return exchange_for_text(self, error);
}

char *adapter_write(Adapter *self, const char *path, GError **error) {
    wire_begin(self->wire, "write");
    wire_put_text(self->wire, path);
    return exchange_for_text(self, error);
}
