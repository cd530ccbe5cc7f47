#include "host/station.h"

#include <errno.h>

#include "base/error.h"
#include "base/paths.h"
#include "host/driver.h"
#include "platform/files.h"
#include "project/graph.h"
#include "setup/surroundings.h"

static void add_file(Rig *self, const char *path) {
    g_hash_table_insert(self->overlay, g_path_get_basename(path), g_strdup(path));
}

static void add_recompiled(Rig *self) {
    g_autoptr(GPtrArray) reached = graph_reach(self->tests);
    for (guint i = 0; i < reached->len; i++) {
        const Project *project = reached->pdata[i];
        if (project->recompiled && !graph_is_outranked(self->tests, reached, project))
            rig_add_assembly(self, project->recompiled);
    }
}

Rig *rig_new(const Toolchain *toolchain, const Project *tests, guint site_count, const char *scratch, GError **error) {
    const char *driver = driver_for(tests, error);
    if (!driver)
        return NULL;
    Rig *self = g_new(Rig, 1);
    *self = (Rig){toolchain,
                  tests,
                  driver,
                  g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                  site_count,
                  scratch,
                  g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    setup_add_files(tests->setup, self->overlay);
    g_autofree char *host = toolchain_asset(toolchain, "host/Allele.Host.dll");
    g_autofree char *ending = g_strconcat(".", driver, ".dll", NULL);
    g_autofree char *driver_file = path_with_extension(host, ending);
    add_file(self, host);
    add_file(self, driver_file);
    add_recompiled(self);
    return self;
}

void rig_free(Rig *self) {
    g_hash_table_unref(self->overlay);
    g_hash_table_unref(self->assemblies);
    g_free(self);
}

void rig_add_assembly(Rig *self, const char *path) {
    g_autofree char *symbols = path_with_extension(path, ".pdb");
    g_hash_table_insert(self->assemblies, g_path_get_basename(path), g_strdup(path));
    if (!project_loads(self->tests, path))
        return;
    add_file(self, path);
    if (g_file_test(symbols, G_FILE_TEST_EXISTS))
        add_file(self, symbols);
}

static char *board_path(const Station *self) {
    return g_build_filename(self->folder, "switches", NULL);
}

Station *station_new(const Rig *rig, GError **error) {
    g_autofree char *folder = g_build_filename(rig->scratch, "XXXXXX", NULL);
    if (!g_mkdtemp(folder)) {
        fail(error, EXIT_FAULT, "Cannot make a folder in %s: %s.", rig->scratch, g_strerror(errno));
        return NULL;
    }
    g_autoptr(Station) self = g_new(Station, 1);
    *self = (Station){.rig = rig, .folder = g_steal_pointer(&folder)};
    g_autofree char *board = board_path(self);
    g_autofree char *root = g_build_filename(self->folder, "w", NULL);
    g_autofree char *output = g_path_get_dirname(rig->tests->assembly);
    self->switchboard = switchboard_new(board, rig->site_count, error);
    self->workspace = self->switchboard ? workspace_new(root, output, rig->overlay, error) : NULL;
    self->clean = self->workspace ? workspace_capture(self->workspace, error) : NULL;
    return self->clean ? g_steal_pointer(&self) : NULL;
}

void station_free(Station *self) {
    g_clear_pointer(&self->workspace, workspace_free);
    g_clear_pointer(&self->switchboard, switchboard_free);
    g_clear_pointer(&self->writable, g_ptr_array_unref);
    files_remove(self->folder, NULL);
    g_free(self->folder);
    g_free(self);
}

gboolean station_confine(Station *self, const Writes *writes, gint64 began_ns, GError **error) {
    self->writable = writes_permit(writes, began_ns, self->folder, error);
    return self->writable != NULL;
}

// The loader splits this setting at spaces, so the monitor goes by a link in the station.
static char *preload_setting(const Station *self) {
    g_autofree char *monitor = toolchain_asset(self->rig->toolchain, "liballele-monitor.so");
    g_autofree char *link = g_build_filename(self->folder, "monitor.so", NULL);
    files_make_link(link, monitor, NULL);
    const char *others = g_getenv("LD_PRELOAD");
    return g_strdup_printf("LD_PRELOAD=%s %s", others ? others : "", strpbrk(link, " :") ? monitor : link);
}

Host *station_start_host(const Station *self, const char *log, GError **error) {
    const Rig *rig = self->rig;
    const char *output = workspace_output(self->workspace);
    g_autofree char *name = g_path_get_basename(rig->tests->assembly);
    g_autofree char *tests = g_build_filename(output, name, NULL);
    g_autofree char *config = path_with_extension(tests, ".runtimeconfig.json");
    g_autofree char *dependencies = path_with_extension(tests, ".deps.json");
    g_autofree char *program = g_build_filename(output, "Allele.Host.dll", NULL);
    g_autofree char *library = toolchain_asset(rig->toolchain, "liballele-snapshot.so");
    g_autofree char *board = board_path(self);
    g_autofree char *switches = g_strconcat("ALLELE_SWITCHES=", board, NULL);
    g_autofree char *temp = g_strconcat("TMPDIR=", workspace_temp(self->workspace), NULL);
    g_autofree char *preload = preload_setting(self);
    g_autofree char *own_folder = g_strconcat(MONITOR_FOLDER "=", self->folder, NULL);
    ProcessOptions options = {
        .arguments = (const char *[]){rig->toolchain->dotnet, "exec", "--runtimeconfig", config, "--depsfile",
                                      dependencies, program, rig->driver, tests, library, rig->tests->assembly, NULL},
        .folder = output,
        .settings =
            (const char *[]){
                switches,
                temp,
                preload,
                own_folder,
                // Clones would share the mapping behind the first, and the socket and thread of the other two.
                "DOTNET_EnableWriteXorExecute=0",
                "DOTNET_EnableDiagnostics=0",
                "DOTNET_gcConcurrent=0",
                "DOTNET_TieredPGO=0",
                // Record what gets compiled on one processor too, and for as long as the suite runs.
                "DOTNET_MultiCoreJitMinNumCpus=1",
                "DOTNET_MultiCoreJitProfileWriteDelay=100000",
                self->skips_optimiser ? "DOTNET_JITMinOpts=1" : NULL,
                NULL,
            },
        .log = log,
        .writable = self->writable,
    };
    Surroundings around = {
        rig->toolchain, rig->tests, rig->assemblies, self->folder, board, output, workspace_temp(self->workspace)};
    g_auto(GStrv) variables = surroundings_variables(&around, options.settings, error);
    options.settings = (const char *const *)variables;
    Host *host = variables ? host_start(&options, self->switchboard, error) : NULL;
    if (host)
        host_set_filter(host, rig->tests->setup->filter);
    return host;
}
