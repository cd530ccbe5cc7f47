#include "scan/subject.h"

#include <string.h>

#include "mutate/scope.h"
#include "scan/notice.h"

static gboolean read_outlines(Subject *self, SubjectRole role, CallGraph *graph, GError **error) {
    Wire *wire = adapter_wire(self->adapter);
    wire_begin(wire, "outlines");
    wire_put_number(wire, role == SUBJECT_TESTS);
    Reader reply = wire_exchange(wire);
    reply.broken |= reader_number(&reply) != self->sources->len;
    for (guint i = 0; i < self->sources->len && !reply.broken; i++) {
        GArray *regions = outline_decode(reader_bytes(&reply), self->sources->pdata[i], graph);
        reply.broken |= !regions;
        if (regions)
            g_ptr_array_add(self->regions, regions);
    }
    return wire_check(wire, &reply, error);
}

Subject *subject_new(Adapter *adapter, const Project *project, SubjectRole role, CallGraph *graph, GError **error) {
    GPtrArray *sources = adapter_begin_scan(adapter, error);
    if (!sources)
        return NULL;
    g_autoptr(Subject) self = g_new(Subject, 1);
    *self = (Subject){adapter,
                      project,
                      scan_settings_of(project),
                      sources,
                      g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
                      NO_SOURCE};
    return read_outlines(self, role, graph, error) ? g_steal_pointer(&self) : NULL;
}

void subject_free(Subject *self) {
    g_ptr_array_unref(self->regions);
    g_ptr_array_unref(self->sources);
    g_free(self);
}

gboolean subject_resume(Subject *self, GError **error) {
    g_autoptr(GPtrArray) written = adapter_open(self->adapter, self->project, error);
    g_autoptr(GPtrArray) all = written ? adapter_begin_scan(self->adapter, error) : NULL;
    return all != NULL;
}

// Unless a folder is set for them, a generator's files are named ASSEMBLY/GENERATOR/FILE.
static gboolean is_from_generator(const Source *source) {
    const char *first = strpbrk(source->path, "/\\");
    return !g_path_is_absolute(source->path) && first && strpbrk(first + 1, "/\\");
}

gboolean subject_reports_on(const Subject *self, const Source *source) {
    return (self->focus == NO_SOURCE || self->focus == source->number) && !is_from_generator(source) &&
           !source_is_generated(source, self->project);
}

gboolean subject_read(Subject *self, GError **error) {
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    FOR_ITEMS(Source, source, self->sources)
        if (subject_reports_on(self, source))
            g_ptr_array_add(chosen, source);
    return adapter_read_scanned(self->adapter, chosen, error);
}

static GArray *gap_offsets(const GArray *regions, const Closure *closure) {
    GArray *offsets = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < regions->len; i++) {
        const Region *region = &g_array_index(regions, Region, i);
        const Standing *standing = &closure->standings[region->owner->number];
        if (!standing->is_reached || !standing->is_checked)
            g_array_append_val(offsets, region->start);
    }
    return offsets;
}

gboolean subject_read_gaps(Subject *self, const Closure *closure, GError **error) {
    Wire *wire = adapter_wire(self->adapter);
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    FOR_ITEMS(Source, source, self->sources) {
        g_autoptr(GArray) offsets = gap_offsets(self->regions->pdata[source->number], closure);
        if (offsets->len == 0 || !subject_reports_on(self, source))
            continue;
        g_ptr_array_add(chosen, source);
        wire_begin(wire, "narrow");
        wire_put_number(wire, source->number);
        wire_put_number(wire, offsets->len);
        for (guint i = 0; i < offsets->len; i++)
            wire_put_number(wire, g_array_index(offsets, guint, i));
        Reader reply = wire_exchange(wire);
        if (!wire_check(wire, &reply, error))
            return FALSE;
    }
    return adapter_read_scanned(self->adapter, chosen, error);
}

void notices_put(const GPtrArray *notices, Wire *wire) {
    wire_put_number(wire, notices->len);
    FOR_ITEMS(const Notice, notice, notices) {
        wire_put_text(wire, notice_rules[notice->kind].id);
        wire_put_text(wire, notice->message);
        wire_put_text(wire, notice->path);
        wire_put_number(wire, notice->source);
        wire_put_number(wire, notice->start_byte);
        wire_put_number(wire, notice->end_byte);
    }
}

static Position read_position(Reader *reply) {
    guint line = reader_number(reply);
    return (Position){line, reader_number(reply)};
}

gboolean subject_weigh(Subject *self, const GPtrArray *notices, GError **error) {
    Wire *wire = adapter_wire(self->adapter);
    wire_begin(wire, "weigh");
    notices_put(notices, wire);
    Reader reply = wire_exchange(wire);
    reply.broken |= reader_number(&reply) != notices->len;
    FOR_ITEMS(Notice, notice, notices) {
        notice->severity = reader_below(&reply, SEVERITY_COUNT);
        notice->start = read_position(&reply);
        notice->end = read_position(&reply);
    }
    return wire_check(wire, &reply, error);
}
