#include "project/build.h"

#include <glib/gstdio.h>
#include <string.h>
#include <utime.h>

#include "base/error.h"
#include "base/paths.h"
#include "platform/process.h"
#include "project/graph.h"

enum { MOST_ERRORS_SHOWN = 10 };

// The SDK's call of the compiler, changed so that it only reports its command line.
static GString *dry_compiler_element(const Toolchain *toolchain, GError **error) {
    g_autofree char *path = g_build_filename(toolchain->sdk, "Roslyn", "Microsoft.CSharp.Core.targets", NULL);
    g_autofree char *targets = NULL;
    const char *start = g_file_get_contents(path, &targets, NULL, NULL) ? strstr(targets, "<Csc ") : NULL;
    const char *end = start ? strstr(start, "</Csc>") : NULL;
    GString *element = g_string_new_len(start, end ? end + strlen("</Csc>") - start : 0);
    if (g_string_replace(element, "$(SkipCompilerExecution)", "true", 0) == 0) {
        fail(error, EXIT_NO_SDK, "%s does not call the compiler in a way that allele knows. Try another .NET SDK.",
             path);
        g_string_free(element, TRUE);
        return NULL;
    }
    g_string_replace(element, "_CoreCompileResourceInputs", "_AlleleResource", 0);
    return element;
}

static gboolean write_import(const char *path, const char *text, GError **error) {
    if (!g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, error))
        return FALSE;
    // MSBuild compiles again when an imported file is newer than the output.
    g_utime(path, &(struct utimbuf){.actime = 1, .modtime = 1});
    return TRUE;
}

static gboolean write_targets(const Toolchain *toolchain, const char *path, GError **error) {
    g_autofree char *template = toolchain_read_asset(toolchain, "Capture.targets", error);
    g_autoptr(GString) element = template ? dry_compiler_element(toolchain, error) : NULL;
    if (!element)
        return FALSE;
    g_autoptr(GString) targets = g_string_new(template);
    g_string_replace(targets, "<CscElementOfTheSdk />", element->str, 1);
    g_autofree char *scan = toolchain_read_asset(toolchain, "Scan.targets", error);
    g_autofree char *scan_path = path_with_extension(path, ".Scan.targets");
    return scan && write_import(scan_path, scan, error) && write_import(path, targets->str, error);
}

char *build_errors(const char *log_path) {
    g_autofree char *log = NULL;
    if (!g_file_get_contents(log_path, &log, NULL, NULL))
        return g_strdup("");
    g_auto(GStrv) lines = g_strsplit(log, "\n", -1);
    g_autoptr(GString) errors = g_string_new(NULL);
    guint shown = 0;
    for (char **line = lines; *line && shown < MOST_ERRORS_SHOWN; line++) {
        if (strstr(*line, "error") && strchr(*line, ':') && !strstr(errors->str, g_strstrip(*line))) {
            g_string_append_printf(errors, "\n  %s", *line);
            shown++;
        }
    }
    return shown ? g_strdup(errors->str) : g_strconcat("\n", log, NULL);
}

static gint compare_projects(gconstpointer a, gconstpointer b) {
    const Project *first = *(const Project *const *)a;
    const Project *second = *(const Project *const *)b;
    int order = strcmp(first->path, second->path);
    return order ? order : strcmp(first->framework, second->framework);
}

// Each build captures the projects that it shares with the others.
static void drop_repeats(GPtrArray *projects) {
    g_autoptr(GHashTable) assemblies = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < projects->len;) {
        const Project *project = projects->pdata[i];
        if (g_hash_table_contains(assemblies, project->assembly)) {
            g_ptr_array_remove_index(projects, i);
        } else {
            g_hash_table_add(assemblies, (gpointer)project->assembly);
            i++;
        }
    }
}

static GPtrArray *load_projects(const char *captures, gboolean has_repeats, GError **error) {
    g_autoptr(GDir) folder = g_dir_open(captures, 0, error);
    if (!folder)
        return NULL;
    g_autoptr(GPtrArray) projects = g_ptr_array_new_with_free_func((GDestroyNotify)project_free);
    for (const char *name; (name = g_dir_read_name(folder));) {
        if (!g_str_has_suffix(name, ".project"))
            continue;
        g_autofree char *path = g_build_filename(captures, name, NULL);
        Project *project = project_load(path, error);
        if (!project)
            return NULL;
        g_ptr_array_add(projects, project);
    }
    g_ptr_array_sort(projects, compare_projects);
    if (has_repeats)
        drop_repeats(projects);
    graph_link(projects);
    return g_steal_pointer(&projects);
}

guint build_count(const BuildOptions *options) {
    return 1 + (options->more_entries ? options->more_entries->len : 0);
}

BuildOptions build_at(const BuildOptions *options, guint index) {
    BuildOptions one = *options;
    one.entry = index ? options->more_entries->pdata[index - 1] : options->entry;
    one.more_entries = NULL;
    return one;
}

static char *platform_argument(const BuildOptions *options) {
    const char *bar = options->configuration ? strchr(options->configuration, '|') : NULL;
    return bar ? g_strdup_printf("-property:Platform=\"%s\"", bar + 1) : NULL;
}

void build_add_command(GStrvBuilder *command, const Toolchain *toolchain, const BuildOptions *options) {
    const char *words[] = {toolchain->dotnet, "build", options->entry, "-nodeReuse:false", "-verbosity:quiet"};
    for (gsize i = 0; i < G_N_ELEMENTS(words); i++)
        g_strv_builder_add(command, words[i]);
    // Each node takes a second to start, and the compiler that it calls needs cores too.
    g_autofree char *nodes = g_strdup_printf("-maxCpuCount:%u", MAX(g_get_num_processors() / 2, 1));
    g_strv_builder_add(command, nodes);
    if (options->configuration) {
        g_autofree char *name = g_strndup(options->configuration, strcspn(options->configuration, "|"));
        g_strv_builder_add(command, "--configuration");
        g_strv_builder_add(command, name);
    }
    g_autofree char *platform = platform_argument(options);
    if (platform)
        g_strv_builder_add(command, platform);
    // A solution's libraries need not have the tests' framework.
    if (options->framework && path_has_suffix(options->entry, "proj")) {
        g_strv_builder_add(command, "--framework");
        g_strv_builder_add(command, options->framework);
    }
}

static gboolean build_one(const Toolchain *toolchain, const BuildOptions *options, GError **error) {
    g_autofree char *targets = g_build_filename(options->scratch, "Capture.targets", NULL);
    g_autofree char *log = g_build_filename(options->scratch, "build.log", NULL);
    g_autofree char *folder = g_path_get_dirname(options->entry);
    g_autofree char *import = g_strdup_printf("-property:CustomAfterMicrosoftCSharpTargets=\"%s\"", targets);
    if (!write_targets(toolchain, targets, error))
        return FALSE;

    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    build_add_command(command, toolchain, options);
    g_strv_builder_add(command, import);
    g_strv_builder_add(command, "-property:ProvideCommandLineArgs=true");
    g_auto(GStrv) arguments = g_strv_builder_end(command);
    const char *settings[] = {TOOLCHAIN_QUICK_START, NULL};
    ProcessId build = process_start(
        &(ProcessOptions){.arguments = (const char **)arguments, .folder = folder, .settings = settings, .log = log},
        error);
    if (!build)
        return FALSE;
    if (process_finish(build))
        return TRUE;
    g_autofree char *errors = build_errors(log);
    return fail(error, EXIT_BUILD_FAILED, "%s does not build:%s\nMend that until 'dotnet build' succeeds.",
                options->entry, errors);
}

GPtrArray *build_run(const Toolchain *toolchain, const BuildOptions *options, GError **error) {
    for (guint i = 0; i < build_count(options); i++) {
        BuildOptions one = build_at(options, i);
        if (!build_one(toolchain, &one, error))
            return NULL;
    }
    return load_projects(options->scratch, build_count(options) > 1, error);
}
