#include "pr/choice.h"

#include <string.h>

#include "base/paths.h"
#include "pr/inner_path.h"

#define USUAL_WORKFLOW ".github/workflows/mutation-testing.yml"

// Each governs the projects in and below the folder where its path starts.
static const char *const build_files[] = {"global.json", ".config/dotnet-tools.json", "dotnet-tools.json",
                                          "Directory.Build.props", "Directory.Packages.props"};

static gboolean holds_a_scope(const Scopes *scopes, const char *folder) {
    for (guint i = 0; i < scopes->scopes->len; i++) {
        const PrScope *scope = scopes->scopes->pdata[i];
        if (inner_path_below(scope->source_root, folder) || inner_path_below(scope->working_folder, folder))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_build_file(const Scopes *scopes, const char *path) {
    for (gsize i = 0; i < G_N_ELEMENTS(build_files); i++) {
        if (!g_str_has_suffix(path, build_files[i]))
            continue;
        gsize length = strlen(path) - strlen(build_files[i]);
        g_autofree char *folder = g_strndup(path, length - (length > 0));
        if ((length == 0 || path[length - 1] == '/') && holds_a_scope(scopes, folder))
            return TRUE;
    }
    return FALSE;
}

// Its whole folder, unless the projects are in there too.
static char *own_place(const Scopes *scopes) {
    if (!scopes->origin)
        return NULL;
    const char *slash = strrchr(scopes->origin, '/');
    g_autofree char *folder = g_strndup(scopes->origin, slash ? (gsize)(slash - scopes->origin) : 0);
    return g_strdup(holds_a_scope(scopes, folder) ? scopes->origin : folder);
}

static gboolean touches_shared_file(const Scopes *scopes, const GArray *touches, const char *workflow) {
    g_autofree char *own = own_place(scopes);
    for (guint i = 0; i < touches->len; i++) {
        const char *path = g_array_index(touches, Touch, i).path;
        if (is_build_file(scopes, path) || (own && inner_path_below(path, own)) || g_strcmp0(path, workflow) == 0 ||
            g_str_equal(path, USUAL_WORKFLOW))
            return TRUE;
    }
    return FALSE;
}

static gint compare_weights(gconstpointer a, gconstpointer b) {
    const Touch *first = *(const Touch *const *)a, *second = *(const Touch *const *)b;
    if (first->weight != second->weight)
        return first->weight > second->weight ? -1 : 1;
    return strcmp(first->path, second->path);
}

static gint compare_priorities(gconstpointer a, gconstpointer b) {
    const PrScope *first = ((const Pick *)a)->scope, *second = ((const Pick *)b)->scope;
    if (first->priority != second->priority)
        return first->priority < second->priority ? -1 : 1;
    return strcmp(first->name, second->name);
}

static void choose_files(Choice *self, Pick *pick, const GArray *touches, const char *top, guint most) {
    const PrScope *scope = pick->scope;
    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    for (guint i = 0; i < touches->len; i++)
        if (pr_scope_has_source(scope, g_array_index(touches, Touch, i).path))
            g_ptr_array_add(changed, &g_array_index(touches, Touch, i));
    g_ptr_array_sort(changed, compare_weights);

    pick->files = g_ptr_array_new();
    for (guint i = 0; i < changed->len; i++) {
        const char *path = ((const Touch *)changed->pdata[i])->path;
        g_autofree char *absolute = g_build_filename(top, path, NULL);
        gboolean is_source = path_has_suffix(path, ".cs") && g_file_test(absolute, G_FILE_TEST_IS_REGULAR);
        if (is_source && pick->files->len < most)
            g_ptr_array_add(pick->files, (gpointer)inner_path_below(path, scope->source_root));
        else if (is_source || !g_file_test(absolute, G_FILE_TEST_EXISTS))
            g_ptr_array_add(self->omitted_files, g_strconcat(scope->name, "::", path, NULL));
    }
    if (pick->files->len > 0)
        return;
    for (guint i = 0; i < scope->priority_files->len && pick->files->len < most; i++)
        if (path_has_suffix(scope->priority_files->pdata[i], ".cs"))
            g_ptr_array_add(pick->files, scope->priority_files->pdata[i]);
}

static void add_if_candidate(Choice *self, const PrScope *scope, const GArray *touches, gboolean is_shared) {
    gboolean is_touched = FALSE, is_full = is_shared;
    for (guint i = 0; i < touches->len; i++) {
        const char *path = g_array_index(touches, Touch, i).path;
        is_touched |= pr_scope_has_source(scope, path) || inner_path_is_below_any(path, scope->test_roots);
        is_full |= inner_path_is_below_any(path, scope->trigger_roots);
    }
    if (is_touched || is_full)
        g_array_append_vals(self->picks, &(Pick){scope, is_full, NULL}, 1);
}

Choice *choice_new(const Scopes *scopes, const GArray *touches, const char *top, const char *workflow) {
    Choice *self = g_new(Choice, 1);
    *self = (Choice){g_array_new(FALSE, FALSE, sizeof(Pick)), g_ptr_array_new(), g_ptr_array_new_with_free_func(g_free),
                     touches->len};
    gboolean is_shared = touches_shared_file(scopes, touches, workflow);
    for (guint i = 0; i < scopes->scopes->len; i++)
        add_if_candidate(self, scopes->scopes->pdata[i], touches, is_shared);
    g_array_sort(self->picks, compare_priorities);
    for (guint i = 0; i < self->picks->len; i++) {
        Pick *pick = &g_array_index(self->picks, Pick, i);
        if (i < scopes->limits.most_scopes)
            choose_files(self, pick, touches, top, scopes->limits.most_files);
        else
            g_ptr_array_add(self->omitted_scopes, (gpointer)pick->scope->name);
    }
    g_array_set_size(self->picks, self->picks->len - self->omitted_scopes->len);
    return self;
}

void choice_free(Choice *self) {
    for (guint i = 0; i < self->picks->len; i++)
        g_ptr_array_unref(g_array_index(self->picks, Pick, i).files);
    g_array_unref(self->picks);
    g_ptr_array_unref(self->omitted_scopes);
    g_ptr_array_unref(self->omitted_files);
    g_free(self);
}
