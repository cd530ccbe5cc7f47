#include "setup/surroundings.h"

#include "base/paths.h"
#include "detour/rules.h"
#include "project/graph.h"
#include "setup/detours.h"

// Where assets/Switches.cs looks when its variable has been cleared.
#define SWITCHES_ALIAS "/proc/allele-switches"

// What each library writes beside the tests' sources when a snapshot differs, or when it accepts the new one.
static const struct {
    const char *assembly;
    const char *path_pieces[4];
} snapshot_libraries[] = {
    {"Verify.dll", {".received", ".verified", "/VerifyReceived"}},
    {"ApprovalTests.dll", {".received.", ".approved."}},
    {"Shouldly.dll", {".received.", ".approved."}},
    {"Snapshooter.dll", {"/__snapshots__", "/__mismatch__"}},
};

static void add_swaps(const Surroundings *self, Detours *detours) {
    g_autoptr(GPtrArray) projects = graph_reach(self->tests);
    for (guint i = 0; i < projects->len; i++) {
        const Project *project = projects->pdata[i];
        g_autofree char *name = g_path_get_basename(project->assembly);
        const char *mutated = g_hash_table_lookup(self->assemblies, name);
        if (!mutated || graph_is_outranked(self->tests, projects, project))
            continue;
        g_autofree char *symbols = path_with_extension(project->assembly, ".pdb");
        g_autofree char *mutated_symbols = path_with_extension(mutated, ".pdb");
        detours_add(detours, RULE_SWAP, project->assembly, mutated);
        detours_add(detours, RULE_SWAP, symbols, mutated_symbols);
    }
}

static void add_shadows(const Surroundings *self, Detours *detours) {
    g_autofree char *shadow = g_build_filename(self->temp, ".allele", NULL);
    detours_add(detours, RULE_SPARE, self->output, "");
    detours_add(detours, RULE_SPARE, self->temp, "");
    for (gsize i = 0; i < G_N_ELEMENTS(snapshot_libraries); i++) {
        if (!project_loads(self->tests, snapshot_libraries[i].assembly))
            continue;
        for (const char *const *piece = snapshot_libraries[i].path_pieces; *piece; piece++)
            detours_add(detours, RULE_SHADOW, *piece, shadow);
    }
}

char **surroundings_variables(const Surroundings *self, const char *const *own, GError **error) {
    g_autoptr(GPtrArray) variables = g_ptr_array_new_with_free_func(g_free);
    const GPtrArray *users = self->tests->setup->variables;
    for (guint i = 0; i < users->len; i++)
        g_ptr_array_add(variables, g_strdup(users->pdata[i]));
    g_ptr_array_add(variables, g_strdup(NO_DIFF_WINDOW));
    for (; *own; own++)
        g_ptr_array_add(variables, g_strdup(*own));

    g_autoptr(GString) detours = g_string_new(NULL);
    detours_add(detours, RULE_ALIAS, SWITCHES_ALIAS, self->switches);
    add_swaps(self, detours);
    add_shadows(self, detours);
    if (!detours_apply(detours, self->toolchain, self->folder, variables, error))
        return NULL;
    g_ptr_array_add(variables, NULL);
    return (char **)g_ptr_array_free(g_steal_pointer(&variables), FALSE);
}
