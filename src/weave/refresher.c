// An edit needs no build if MSBuild would only run the compiler on that one project again, and copy the result. So the
// file must be nothing but a source, its project no part of the compiler, and all that other projects see the same.
#include "weave/refresher.h"

#include <string.h>

#include "base/error.h"
#include "base/paths.h"
#include "base/repository.h"
#include "base/words.h"
#include "platform/files.h"
#include "project/graph.h"
#include "project/stamp.h"
#include "rewrite/rewriter.h"

enum { MOST_ERRORS_SHOWN = 10 };

typedef struct {
    Project *project;
    GHashTable *sources;
    gboolean can_recompile;
    char *surface; // at the build; NULL if no project uses it
    char *path;    // for its new assembly
} Part;

struct Refresher {
    RefresherOptions options;
    GArray *parts; // each after those that it depends on
    Stamp *inputs, *outputs;
    gboolean was_edited_in_build;
};

static Part *part_at(const Refresher *self, guint index) {
    return &g_array_index(self->parts, Part, index);
}

static void part_clear(gpointer data) {
    Part *part = data;
    part->project->recompiled = NULL;
    g_hash_table_unref(part->sources);
    g_free(part->surface);
    g_free(part->path);
}

static gboolean holds_no_inputs(const char *name) {
    return *name == '.' || words_have("bin obj artifacts node_modules TestResults StrykerOutput", name, strlen(name));
}

static void stamp_settings_above(Stamp *stamp, const char *folder) {
    static const char *const names[] = {"Directory.Build.props", "Directory.Build.targets",
                                        "Directory.Build.rsp",   "Directory.Packages.props",
                                        "global.json",           "nuget.config",
                                        "NuGet.Config",          "NuGet.config",
                                        ".editorconfig"};
    g_autofree char *outer = g_strdup(folder);
    for (char *slash; (slash = strrchr(outer, '/'));) {
        *slash = '\0';
        for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
            g_autofree char *path = g_strconcat(outer, "/", names[i], NULL);
            stamp_add_file(stamp, path);
        }
    }
}

static void stamp_source(gpointer path, gpointer project, gpointer stamp) {
    if (!path_is_within(path, ((const Project *)project)->intermediate_folder))
        stamp_add_file(stamp, path);
}

static Stamp *stamp_inputs(const Refresher *self) {
    Stamp *stamp = stamp_new();
    g_autofree char *repository = repository_around(self->options.plan->root);
    // Some people keep their whole home folder in git.
    const char *root = path_is_within(g_get_home_dir(), repository) ? self->options.plan->root : repository;
    stamp_add_tree(stamp, root, holds_no_inputs);
    stamp_settings_above(stamp, root);
    if (self->options.config_file)
        stamp_add_file(stamp, self->options.config_file);
    for (guint i = 0; i < self->parts->len; i++) {
        const Part *part = part_at(self, i);
        if (!path_is_within(part->project->folder, root))
            stamp_add_tree(stamp, part->project->folder, holds_no_inputs);
        g_hash_table_foreach(part->sources, stamp_source, stamp);
    }
    return stamp;
}

// These change when the user builds.
static Stamp *stamp_outputs(const Refresher *self) {
    Stamp *stamp = stamp_new();
    for (guint i = 0; i < self->parts->len; i++) {
        g_autofree char *folder = g_path_get_dirname(part_at(self, i)->project->assembly);
        stamp_add_tree(stamp, folder, NULL);
    }
    return stamp;
}

static char *surface_of(const Refresher *self, const Project *project, GError **error) {
    g_autoptr(GPtrArray) nothing = g_ptr_array_new();
    g_auto(RebuildReply) reply = {0};
    return adapter_rebuild(self->options.adapter, &(RebuildRequest){project, "", "", nothing, 0}, &reply, error)
               ? adapter_surface(self->options.adapter, error)
               : NULL;
}

// Each surface costs a compilation, so of the projects that others use, only those under test get one.
static gboolean add_part(Refresher *self, Project *project, GError **error) {
    gboolean is_used = FALSE, is_tool = FALSE;
    for (guint i = 0; i < self->options.projects->len; i++) {
        const Project *other = self->options.projects->pdata[i];
        g_autoptr(GPtrArray) tools = graph_tools(other);
        is_used |= g_ptr_array_find(other->uses, project, NULL);
        is_tool |= g_ptr_array_find(tools, project, NULL);
    }
    g_autofree char *folder = g_strdup_printf("%s/recompiled-%u", self->options.scratch, self->parts->len);
    g_autofree char *name = g_path_get_basename(project->assembly);
    Part part = {project, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                 !is_tool && (!is_used || g_ptr_array_find(self->options.plan->targets, project, NULL)), NULL,
                 g_build_filename(folder, name, NULL)};
    g_autoptr(GPtrArray) sources = project_sources(project);
    for (guint i = 0; i < sources->len; i++)
        g_hash_table_insert(part.sources, g_strdup(sources->pdata[i]), project);
    gboolean ok = files_make_folder(folder, error) &&
                  (!part.can_recompile || !is_used || (part.surface = surface_of(self, project, error)));
    g_array_append_val(self->parts, part);
    return ok;
}

Refresher *refresher_new(const RefresherOptions *options, GError **error) {
    g_autoptr(Refresher) self = g_new(Refresher, 1);
    *self = (Refresher){*options, .parts = g_array_new(FALSE, FALSE, sizeof(Part))};
    g_array_set_clear_func(self->parts, part_clear);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < options->plan->suites->len; i++) {
        g_autoptr(GPtrArray) reached = graph_reach(((const Suite *)options->plan->suites->pdata[i])->project);
        for (guint j = 0; j < reached->len; j++)
            if (g_hash_table_add(seen, reached->pdata[j]) && !add_part(self, reached->pdata[j], error))
                return NULL;
    }
    self->inputs = stamp_inputs(self);
    self->outputs = stamp_outputs(self);
    self->was_edited_in_build = stamp_is_newer(self->inputs, options->began_ns);
    return g_steal_pointer(&self);
}

void refresher_free(Refresher *self) {
    g_array_unref(self->parts);
    g_clear_pointer(&self->inputs, stamp_free);
    g_clear_pointer(&self->outputs, stamp_free);
    g_free(self);
}

// As a resource, or for a generator.
static gboolean is_read_as_data(const Project *project, const char *name) {
    for (char **argument = project->compiler_arguments; *argument; argument++)
        if ((g_str_has_prefix(*argument, "/resource:") || g_str_has_prefix(*argument, "/additionalfile:")) &&
            strstr(*argument, name))
            return TRUE;
    return FALSE;
}

static gboolean is_only_a_source(const Refresher *self, const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    gboolean is_source = FALSE;
    for (guint i = 0; i < self->parts->len; i++) {
        const Part *part = part_at(self, i);
        gboolean compiles = g_hash_table_contains(part->sources, path);
        if ((compiles && !part->can_recompile) || is_read_as_data(part->project, name))
            return FALSE;
        is_source |= compiles;
    }
    return is_source && !stamp_has_name(self->outputs, name);
}

static Refresh fail_to_compile(const Project *project, const GArray *errors, GError **error) {
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0; i < MIN(errors->len, (guint)MOST_ERRORS_SHOWN); i++)
        g_string_append_printf(lines, "\n  %s", g_array_index(errors, CompileError, i).message);
    fail(error, EXIT_BUILD_FAILED, "%s does not build:%s\nMend that until 'dotnet build' succeeds.", project->path,
         lines->str);
    return REFRESH_BROKEN;
}

static Refresh recompile(const Refresher *self, const Part *part, GError **error) {
    Adapter *adapter = self->options.adapter;
    g_autoptr(GPtrArray) sources = adapter_open(adapter, part->project, error);
    g_autoptr(GArray) no_edits = edited_sources_new();
    g_autoptr(GArray) errors = sources ? adapter_emit(adapter, no_edits, "", part->path, error) : NULL;
    if (!errors)
        return REFRESH_FAILED;
    if (errors->len > 0)
        return fail_to_compile(part->project, errors, error);
    g_autofree char *surface = part->surface ? surface_of(self, part->project, error) : NULL;
    if (g_strcmp0(surface, part->surface) != 0)
        return surface ? REFRESH_NEEDS_BUILD : REFRESH_FAILED;
    part->project->recompiled = part->path;
    return rewriter_apply(part->project->rewriter, part->path, error) ? REFRESH_DONE : REFRESH_FAILED;
}

static gboolean compiles_any(const Part *part, const GPtrArray *paths) {
    for (guint i = 0; i < paths->len; i++)
        if (g_hash_table_contains(part->sources, paths->pdata[i]))
            return TRUE;
    return FALSE;
}

Refresh refresher_update(Refresher *self, GError **error) {
    g_autoptr(Stamp) inputs = stamp_inputs(self);
    g_autoptr(Stamp) outputs = stamp_outputs(self);
    g_autoptr(GPtrArray) edited = stamp_changes(inputs, self->inputs);
    g_autoptr(GPtrArray) rebuilt = stamp_changes(outputs, self->outputs);
    if (self->was_edited_in_build || !edited || !rebuilt || rebuilt->len > 0)
        return REFRESH_NEEDS_BUILD;
    for (guint i = 0; i < edited->len; i++)
        if (!is_only_a_source(self, edited->pdata[i]))
            return REFRESH_NEEDS_BUILD;
    if (edited->len > 0)
        adapter_forget(self->options.adapter);
    for (guint i = 0; i < self->parts->len; i++) {
        Refresh result =
            compiles_any(part_at(self, i), edited) ? recompile(self, part_at(self, i), error) : REFRESH_DONE;
        if (result != REFRESH_DONE)
            return result;
    }
    stamp_free(self->inputs);
    self->inputs = g_steal_pointer(&inputs);
    return REFRESH_DONE;
}
