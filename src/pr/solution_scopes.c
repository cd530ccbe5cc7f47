#include "pr/solution_scopes.h"

#include <string.h>

#include "base/error.h"
#include "base/paths.h"
#include "pr/inner_path.h"
#include "pr/sketch.h"
#include "pr/solution.h"

typedef struct {
    Scopes *scopes;
    const GPtrArray *sketches;
    const char *top;
    GPtrArray *reaches; // for each sketch, the set of the paths that it reaches if it is a test project
} Drawing;

static const ProjectSketch *sketch_at(const GPtrArray *sketches, guint index) {
    return sketches->pdata[index];
}

static GHashTable *reach_of(const ProjectSketch *start, GHashTable *by_path) {
    GHashTable *reached = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    if (start->is_test)
        g_ptr_array_add(waiting, (gpointer)start);
    while (waiting->len > 0) {
        const ProjectSketch *sketch = g_ptr_array_steal_index(waiting, waiting->len - 1);
        for (guint i = 0; i < sketch->uses->len; i++)
            if (g_hash_table_add(reached, sketch->uses->pdata[i]) &&
                g_hash_table_contains(by_path, sketch->uses->pdata[i]))
                g_ptr_array_add(waiting, g_hash_table_lookup(by_path, sketch->uses->pdata[i]));
    }
    return reached;
}

// NULL outside the repository.
static char *folder_of(const Drawing *self, const char *project) {
    g_autofree char *folder = g_path_get_dirname(project);
    const char *inner = inner_path_below(folder, self->top);
    return inner ? scopes_keep(self->scopes, inner) : NULL;
}

static void add_folder(const Drawing *self, GPtrArray *folders, const char *project) {
    char *folder = folder_of(self, project);
    if (folder)
        g_ptr_array_add(folders, folder);
}

static char *new_name(const Scopes *scopes, const char *project) {
    g_autofree char *file_name = g_path_get_basename(project);
    g_autofree char *stem = path_with_extension(file_name, "");
    char *name = g_strdup(stem);
    for (guint number = 2; !pr_scope_name_is_valid(name) || scopes_find(scopes, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s-%u", pr_scope_name_is_valid(stem) && strlen(stem) < 90 ? stem : "project", number);
    }
    return name;
}

static void draw_scope(const Drawing *self, const ProjectSketch *project) {
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    for (guint i = 0; i < self->sketches->len; i++)
        if (g_hash_table_contains(self->reaches->pdata[i], project->path) &&
            path_is_within(sketch_at(self->sketches, i)->path, self->top))
            g_ptr_array_add(tests, (gpointer)sketch_at(self->sketches, i)->path);
    if (tests->len == 0 || !path_is_within(project->path, self->top))
        return;
    g_autofree char *name = new_name(self->scopes, project->path);
    PrScope *scope = scopes_add(self->scopes, name);
    scope->project = scopes_keep(self->scopes, project->path);
    scope->working_folder = folder_of(self, tests->pdata[0]);
    scope->source_root = folder_of(self, project->path);
    for (guint i = 0; i < tests->len; i++) {
        g_ptr_array_add(scope->test_projects, scopes_keep(self->scopes, tests->pdata[i]));
        add_folder(self, scope->test_roots, tests->pdata[i]);
    }
    for (guint i = 0; i < project->runs->len; i++)
        add_folder(self, scope->trigger_roots, project->runs->pdata[i]);
    g_autofree char *own_folder = g_path_get_dirname(project->path);
    for (guint i = 0; i < self->sketches->len; i++) {
        const char *rest = inner_path_below(sketch_at(self->sketches, i)->path, own_folder);
        if (rest && strchr(rest, '/'))
            add_folder(self, scope->foreign_roots, sketch_at(self->sketches, i)->path);
    }
}

Scopes *solution_scopes_of(const GPtrArray *sketches, const char *top) {
    g_autoptr(GHashTable) by_path = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) reaches = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    for (guint i = 0; i < sketches->len; i++)
        g_hash_table_insert(by_path, (gpointer)sketch_at(sketches, i)->path, sketches->pdata[i]);
    for (guint i = 0; i < sketches->len; i++)
        g_ptr_array_add(reaches, reach_of(sketches->pdata[i], by_path));
    Drawing drawing = {scopes_new(), sketches, top, reaches};
    for (guint i = 0; i < sketches->len; i++)
        if (!sketch_at(sketches, i)->is_test)
            draw_scope(&drawing, sketches->pdata[i]);
    return drawing.scopes;
}

// Both are sorted by path.
static void name_unread(const GPtrArray *projects, const GPtrArray *sketches, Console *console) {
    for (guint i = 0, read = 0; i < projects->len; i++) {
        if (read < sketches->len && g_str_equal(sketch_at(sketches, read)->path, projects->pdata[i]))
            read++;
        else
            console_note(console, "MSBuild cannot read %s, so it is left out.", (const char *)projects->pdata[i]);
    }
}

Scopes *solution_scopes_new(const char *top, const char *solution, Console *console, GError **error) {
    g_auto(Solution) found = {0};
    if (!solution_find(&found, top, solution, error))
        return NULL;
    g_autofree char *folder = found.path ? g_path_get_dirname(found.path) : g_strdup(top);
    g_autoptr(GPtrArray) sketches = sketches_read(found.projects, folder, error);
    if (!sketches)
        return NULL;
    name_unread(found.projects, sketches, console);
    g_autoptr(Scopes) self = solution_scopes_of(sketches, top);
    if (self->scopes->len > 0)
        return g_steal_pointer(&self);
    fail(error, EXIT_NO_TESTS,
         "No test project in %s uses another project of the repository. Name a solution with --solution, or a scopes "
         "file with --scopes.",
         found.path ? found.path : top);
    return NULL;
}
