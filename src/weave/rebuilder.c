#include "weave/rebuilder.h"

#include "platform/files.h"
#include "project/graph.h"
#include "rewrite/rewriter.h"

enum { GENERATOR_CLOCK_FACTOR = 4, GENERATOR_CLOCK_FLOOR_SECONDS = 10 };

// What a project gives with no edit.
typedef struct {
    char *generated, *surface;
    gint64 cost_us;
} Original;

struct Rebuilder {
    Adapter *adapter;
    const Catalog *catalog;
    GMutex lock;
    GHashTable *originals; // by Project
};

// One mutant's way through the projects.
typedef struct {
    const Mutant *mutant;
    const Project *tests; // the last one, whose surface no other sees
    const char *folder;
    char *path, *text;
    GHashTable *outputs;  // by Project: the path of its new assembly
    GHashTable *reshaped; // the Projects whose surface has changed
    gboolean has_new_generated_code;
    Built *built;
} Chain;

static void original_free(Original *self) {
    g_free(self->generated);
    g_free(self->surface);
    g_free(self);
}

Rebuilder *rebuilder_new(Adapter *adapter, const Catalog *catalog) {
    Rebuilder *self = g_new(Rebuilder, 1);
    *self = (Rebuilder){adapter, catalog,
                        .originals = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)original_free)};
    g_mutex_init(&self->lock);
    return self;
}

void rebuilder_free(Rebuilder *self) {
    g_hash_table_unref(self->originals);
    g_mutex_clear(&self->lock);
    g_free(self);
}

static const Original *original_of(Rebuilder *self, const Project *project, GError **error) {
    if (g_hash_table_contains(self->originals, project))
        return g_hash_table_lookup(self->originals, project);
    g_autoptr(GPtrArray) nothing = g_ptr_array_new();
    g_auto(RebuildReply) reply = {0};
    gint64 began = g_get_monotonic_time();
    char *surface = NULL;
    if (!adapter_rebuild(self->adapter, &(RebuildRequest){project, "", "", nothing, 0}, &reply, error) ||
        !(surface = adapter_surface(self->adapter, error)))
        return NULL;
    Original *original = g_new(Original, 1);
    *original = (Original){g_steal_pointer(&reply.generated), surface, g_get_monotonic_time() - began};
    g_hash_table_insert(self->originals, (gpointer)project, original);
    return original;
}

// Adds the new assemblies of those of the projects that are in `changed`, and tells whether there are any.
static gboolean add_replacements(const Chain *chain, const GPtrArray *projects, GHashTable *changed, GPtrArray *paths) {
    guint before = paths->len;
    for (guint i = 0; i < projects->len; i++)
        if (g_hash_table_contains(changed, projects->pdata[i]))
            g_ptr_array_add(paths, g_hash_table_lookup(chain->outputs, projects->pdata[i]));
    return paths->len > before;
}

static gboolean write_assembly(Rebuilder *self, Chain *chain, const Project *project, const Original *original,
                               GError **error) {
    // Two frameworks of one project have the same file name.
    g_autofree char *folder = g_strdup_printf("%s/%u", chain->folder, g_hash_table_size(chain->outputs));
    g_autofree char *name = g_path_get_basename(project->assembly);
    char *path = g_build_filename(folder, name, NULL);
    g_hash_table_insert(chain->outputs, (gpointer)project, path);
    g_autofree char *failure = files_make_folder(folder, error) ? adapter_write(self->adapter, path, error) : NULL;
    if (failure && !*failure && !rewriter_apply_to_edit(project->rewriter, path, &failure, error))
        return FALSE;
    if (failure && *failure) {
        chain->built->kind = BUILT_WITH_ERROR;
        chain->built->error = g_steal_pointer(&failure);
        return TRUE;
    }
    if (!failure || project == chain->tests)
        return failure != NULL;
    g_autofree char *surface = adapter_surface(self->adapter, error);
    if (surface && !g_str_equal(surface, original->surface))
        g_hash_table_add(chain->reshaped, (gpointer)project);
    return surface != NULL;
}

static gboolean rebuild_if_affected(Rebuilder *self, Chain *chain, const Project *project, GError **error) {
    g_autoptr(GPtrArray) tools = graph_tools(project);
    g_autoptr(GPtrArray) replacements = g_ptr_array_new();
    gboolean holds = g_ptr_array_find(chain->mutant->holders, project, NULL);
    gboolean sees_change = add_replacements(chain, project->uses, chain->reshaped, replacements);
    gboolean has_new_tool = add_replacements(chain, tools, chain->outputs, replacements);
    if (!holds && !sees_change && !has_new_tool)
        return TRUE;
    const Original *original = original_of(self, project, error);
    if (!original)
        return FALSE;

    gint64 clock_us = GENERATOR_CLOCK_FLOOR_SECONDS * G_TIME_SPAN_SECOND + GENERATOR_CLOCK_FACTOR * original->cost_us;
    RebuildRequest request = {project, holds ? chain->path : "", holds ? chain->text : "", replacements,
                              has_new_tool ? clock_us : 0};
    g_auto(RebuildReply) reply = {0};
    if (!adapter_rebuild(self->adapter, &request, &reply, error))
        return FALSE;
    if (*reply.error) {
        chain->built->kind = reply.is_endless ? BUILT_ENDLESSLY : BUILT_WITH_ERROR;
        chain->built->error = g_steal_pointer(&reply.error);
        return TRUE;
    }
    gboolean generates_anew = !g_str_equal(reply.generated, original->generated);
    chain->has_new_generated_code |= generates_anew;
    return !(holds || sees_change || generates_anew) || write_assembly(self, chain, project, original, error);
}

gboolean rebuilder_build(Rebuilder *self, const Project *tests, const Mutant *mutant, const char *folder, Built *built,
                         GError **error) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    g_autoptr(GHashTable) outputs = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) reshaped = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) projects = graph_reach(tests);
    g_autofree char *path = NULL;
    g_autofree char *text = catalog_edited_source(self->catalog, mutant, &path);
    Chain chain = {mutant, tests, folder, path, text, outputs, reshaped, FALSE, built};
    *built = (Built){BUILT_CHANGED, NULL, g_ptr_array_new_with_free_func(g_free)};
    for (guint i = 0; i < projects->len && built->kind == BUILT_CHANGED; i++) {
        if (!rebuild_if_affected(self, &chain, projects->pdata[i], error))
            return FALSE;
        if (g_hash_table_contains(outputs, projects->pdata[i]))
            g_ptr_array_add(built->assemblies, g_strdup(g_hash_table_lookup(outputs, projects->pdata[i])));
    }
    if (built->kind == BUILT_CHANGED && !mutant->is_unwoven && !chain.has_new_generated_code)
        built->kind = BUILT_NOTHING_NEW;
    return TRUE;
}

void built_clear(Built *self) {
    g_clear_pointer(&self->error, g_free);
    g_clear_pointer(&self->assemblies, g_ptr_array_unref);
}
