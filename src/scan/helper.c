// The other side is dotnet/Allele.Analyzers/Session.cs.
#include "scan/helper.h"

#include <string.h>

#include "scan/frameworks.h"
#include "scan/gaps.h"
#include "scan/manifest_reader.h"
#include "scan/notice.h"
#include "scan/surface.h"

// What the package's targets add to the user's properties.
static const char *const build_property_names[] = {
    "TargetFramework", "ErrorLog", "AlleleIntermediateFolder", "AllelePackagesFolder", "AlleleFreshManifest", NULL};

typedef struct {
    char *path;
    Manifest *manifest;
} Given;

typedef struct {
    Adapter *adapter;
    Project project;
    gboolean is_build; // or else an editor, whose files may be unsaved
    gboolean shows_infos;
    guint focus;
    gboolean has_framework;
    GPtrArray *paths; // of the additional files
    GPtrArray *given; // the manifests among those that could be read
    GPtrArray *notices;
} Helper;

static void given_free(Given *self) {
    manifest_free(self->manifest);
    g_free(self);
}

static void helper_clear(Helper *self) {
    g_ptr_array_unref(self->notices);
    g_ptr_array_unref(self->given);
    g_ptr_array_unref(self->paths);
    g_strfreev(self->project.lines);
    adapter_free(self->adapter);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Helper, helper_clear)

static gboolean start(Helper *self, GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const char *const *name = scan_property_names; *name; name++)
        g_ptr_array_add(names, (gpointer)*name);
    for (const char *const *name = build_property_names; *name; name++)
        g_ptr_array_add(names, (gpointer)*name);
    Wire *wire = adapter_wire(self->adapter);
    wire_begin(wire, "start");
    wire_put_number(wire, names->len);
    FOR_ITEMS(const char, name, names)
        wire_put_text(wire, name);

    Reader reply = wire_exchange(wire);
    reply.broken |= reader_number(&reply) != names->len;
    self->project.lines = g_new0(char *, names->len + 1);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *value = reader_text(&reply);
        self->project.lines[i] = g_strconcat(names->pdata[i], "=", value, NULL);
    }
    self->project.intermediate_folder = (char *)project_property(&self->project, "AlleleIntermediateFolder");
    self->project.packages_folder = (char *)project_property(&self->project, "AllelePackagesFolder");
    self->is_build = reader_number(&reply) != 0;
    // The compiler throws an analyzer's infos away, unless it keeps a log or a setting makes more of them.
    gboolean may_raise_infos = reader_number(&reply) != 0;
    self->shows_infos = !self->is_build || may_raise_infos || *project_property(&self->project, "ErrorLog");
    self->focus = reader_number(&reply);
    for (guint count = reader_count(&reply, 1); count > 0; count--)
        g_ptr_array_add(self->paths, reader_text(&reply));
    for (guint count = reader_count(&reply, 1); count > 0; count--) {
        g_autofree char *assembly = reader_text(&reply);
        self->has_framework |= is_framework_assembly(assembly);
    }
    return wire_check(wire, &reply, error);
}

static Manifest *ask_for_manifest(Helper *self, guint number, ManifestKind kind, GError **cause) {
    Wire *wire = adapter_wire(self->adapter);
    wire_begin(wire, "text");
    wire_put_number(wire, number);
    Reader reply = wire_exchange(wire);
    Reader text = reader_bytes(&reply);
    // The file itself tells why the editor has no text of it.
    return text.left ? manifest_parse((const char *)text.at, text.left, kind, cause)
                     : manifest_load(self->paths->pdata[number], kind, cause);
}

static void read_manifests(Helper *self) {
    for (guint i = 0; i < self->paths->len; i++) {
        char *path = self->paths->pdata[i];
        ManifestKind kind = manifest_kind(path);
        if (kind == MANIFEST_NONE)
            continue;
        g_autoptr(GError) cause = NULL;
        Manifest *manifest =
            self->is_build ? manifest_load(path, kind, &cause) : ask_for_manifest(self, i, kind, &cause);
        if (manifest)
            g_ptr_array_add(self->given, g_memdup2(&(Given){path, manifest}, sizeof(Given)));
        else
            notices_add_unusable(self->notices, path, cause);
    }
}

static gboolean finish_tests(Helper *self, Manifest *fresh, GError **error) {
    FOR_ITEMS(const Given, given, self->given) {
        g_autofree char *difference =
            manifest_kind(given->path) == MANIFEST_RECORDED ? NULL : manifest_difference(given->manifest, fresh);
        if (difference)
            notices_add_for_manifest(self->notices, given->path, "is stale (%s). Write it again.", difference);
    }
    const char *path = project_property(&self->project, "AlleleFreshManifest");
    return !self->is_build || !*path ||
           manifest_save(fresh, project_property(&self->project, "TargetFramework"), path, error);
}

// Whether the test project of NAME.run.frameshift has another manifest here, which knows what tests are left.
static gboolean has_companion(const Helper *self, const char *recorded_path) {
    g_autofree char *name = g_path_get_basename(recorded_path);
    name[strlen(name) - strlen("run.frameshift")] = '\0';
    FOR_ITEMS(const Given, other, self->given) {
        g_autofree char *other_name = g_path_get_basename(other->path);
        if (manifest_kind(other->path) != MANIFEST_RECORDED && g_str_has_prefix(other_name, name))
            return TRUE;
    }
    return FALSE;
}

// The first is used up, since copying is dear and there is often no other.
static Manifest *merge_given(Helper *self) {
    Manifest *all = NULL;
    FOR_ITEMS(const Given, given, self->given) {
        if (manifest_kind(given->path) == MANIFEST_RECORDED && has_companion(self, given->path))
            continue;
        if (all)
            manifest_merge(all, given->manifest);
        else
            all = given->manifest;
    }
    FOR_ITEMS(const Given, given, self->given)
        if (manifest_kind(given->path) == MANIFEST_RECORDED && has_companion(self, given->path))
            manifest_merge_recorded(all, given->manifest);
    return all;
}

static gboolean read_code(const Helper *self, Subject *subject, const Closure *closure, GError **error) {
    if (self->shows_infos)
        return subject_read(subject, error);
    subject->settings.reports_trivial = FALSE;
    return subject_read_gaps(subject, closure, error);
}

static gboolean judge_code(Helper *self, Subject *subject, const CallGraph *graph, GError **error) {
    const Manifest *manifest = merge_given(self);
    g_autoptr(Closure) closure = closure_new(graph, manifest);
    if (closure->has_known_references || (manifest->has_no_tests && !closure->has_references))
        return read_code(self, subject, closure, error) && gaps_find(subject, closure, self->notices, error);
    FOR_ITEMS(const Given, given, self->given)
        notices_add_for_manifest(self->notices, given->path, "is stale: %s. Build the test project to write it again.",
                                 closure->has_references ? "none of its members exists in this project"
                                                         : "it references no member");
    return TRUE;
}

static gboolean analyze(Helper *self, GError **error) {
    read_manifests(self);
    gboolean writes = *project_property(&self->project, "AlleleFreshManifest") != '\0';
    gboolean may_have_tests = self->has_framework || writes;
    if (!may_have_tests && self->given->len == 0)
        return TRUE;
    g_autoptr(CallGraph) graph = call_graph_new();
    g_autoptr(Subject) subject =
        subject_new(self->adapter, &self->project, may_have_tests ? SUBJECT_TESTS : SUBJECT_CODE, graph, error);
    if (!subject)
        return FALSE;
    subject->focus = self->focus;
    call_graph_close(graph);
    if (may_have_tests) {
        g_autoptr(Manifest) fresh = surface_find(subject, graph, self->notices, error);
        if (!fresh || writes || !fresh->has_no_tests)
            return fresh && finish_tests(self, fresh, error);
    }
    return self->given->len == 0 || judge_code(self, subject, graph, error);
}

gboolean helper_serve(GError **error) {
    g_auto(Helper)
        self = {adapter_attach(), .paths = g_ptr_array_new_with_free_func(g_free),
                .given = g_ptr_array_new_with_free_func((GDestroyNotify)given_free), .notices = notices_new()};
    if (!start(&self, error) || (scan_settings_of(&self.project).is_enabled && !analyze(&self, error)))
        return FALSE;
    Wire *wire = adapter_wire(self.adapter);
    wire_begin(wire, "report");
    notices_put(self.notices, wire);
    wire_send(wire);
    return TRUE;
}
