#include "setup/setup.h"

#include <errno.h>
#include <string.h>

#include "base/error.h"
#include "base/paths.h"
#include "setup/run_settings.h"
#include "setup/text_file.h"
#include "setup/xunit_settings.h"

// dotnet/Allele.Host/RunSettings.cs looks for this name.
#define HOST_SETTINGS "Allele.Host.runsettings"

typedef struct {
    Setup *setup;
    const Project *tests;
    const SetupOptions *options;
    char *output;
    char *settings, *filter; // those that apply, from the options or else from the project
} Gathering;

static void gathering_clear(Gathering *self) {
    g_free(self->output);
    g_free(self->settings);
    g_free(self->filter);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gathering, gathering_clear)

static gboolean asks_for_platform(const char *start) {
    for (g_autofree char *folder = g_strdup(start);;) {
        g_autofree char *path = g_build_filename(folder, "global.json", NULL);
        g_autofree char *child = folder;
        folder = g_path_get_dirname(child);
        if (!g_file_test(path, G_FILE_TEST_EXISTS) && !g_str_equal(folder, child))
            continue;
        g_autoptr(json_object) root = text_file_read_json(path);
        const char *runner = json_object_get_string(json_member(json_member(root, "test"), "runner"));
        return runner && g_ascii_strcasecmp(runner, "Microsoft.Testing.Platform") == 0;
    }
}

// The value of one option in TestingPlatformCommandLineArguments, or NULL.
static char *platform_option(const Project *tests, const char *option) {
    // A backslash is plain text to .NET.
    g_autoptr(GString) line = g_string_new(project_property(tests, "TestingPlatformCommandLineArguments"));
    g_string_replace(line, "\\", "\\\\", 0);
    g_auto(GStrv) words = NULL;
    g_shell_parse_argv(line->str, NULL, &words, NULL);
    for (char **word = words; word && *word; word++) {
        const char *rest = g_str_has_prefix(*word, option) ? *word + strlen(option) : NULL;
        if (rest && (!*rest || *rest == '=' || *rest == ':'))
            return g_strdup(*rest ? rest + 1 : word[1]);
    }
    return NULL;
}

static char *text_or_null(const char *text) {
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    return *trimmed ? g_steal_pointer(&trimmed) : NULL;
}

// Each runner ignores the properties of the other.
static void choose_settings_and_filter(Gathering *self) {
    const Project *tests = self->tests;
    Setup *setup = self->setup;
    const char *property = project_property(tests, "VSTestSetting");
    g_autofree char *named = setup->uses_platform
                                 ? platform_option(tests, "--settings")
                                 : text_or_null(*property ? property : project_property(tests, "RunSettingsFilePath"));
    if (setup->given_settings)
        self->settings = g_strdup(setup->given_settings);
    else if (named)
        self->settings = g_canonicalize_filename(g_strdelimit(named, "\\", '/'), tests->folder);

    if (setup->given_filter)
        self->filter = g_strdup(setup->given_filter);
    else if (setup->uses_platform)
        self->filter = platform_option(tests, "--filter");
    else
        self->filter = text_or_null(project_property(tests, "VSTestTestCaseFilter"));
}

static void add_variable(Setup *self, const char *name, const char *value) {
    g_ptr_array_add(self->variables, g_strconcat(name, "=", value, NULL));
}

static void add_variables(Setup *self, json_object *object) {
    if (!json_object_is_type(object, json_type_object))
        return;
    json_object_object_foreach(object, name, value) {
        add_variable(self, name, value ? json_object_get_string(value) : "");
    }
}

// Tests use these to start programs.
static void add_dotnet_variables(Setup *self, const Toolchain *toolchain) {
    g_autofree char *root = g_path_get_dirname(toolchain->dotnet);
    add_variable(self, "DOTNET_HOST_PATH", toolchain->dotnet);
    if (!g_getenv("DOTNET_ROOT"))
        add_variable(self, "DOTNET_ROOT", root);
}

// `dotnet test` takes the first profile that starts the project.
static void add_launch_profile(const Gathering *self) {
    g_autofree char *path = g_build_filename(self->tests->folder, "Properties", "launchSettings.json", NULL);
    g_autoptr(json_object) root = text_file_read_json(path);
    json_object *profiles = json_member(root, "profiles");
    if (!json_object_is_type(profiles, json_type_object))
        return;
    json_object_object_foreach(profiles, name, profile) {
        if (g_strcmp0(json_object_get_string(json_member(profile, "commandName")), "Project") == 0) {
            add_variable(self->setup, "DOTNET_LAUNCH_PROFILE", name);
            add_variables(self->setup, json_member(profile, "environmentVariables"));
            return;
        }
    }
}

// Gives the host a JSON file that is named after the test assembly.
static gboolean add_json_file(const Gathering *self, const char *extension, json_object *content, GError **error) {
    g_autofree char *folder = g_build_filename(self->options->scratch, "setup-XXXXXX", NULL);
    if (!g_mkdtemp(folder))
        return fail(error, EXIT_FAULT, "Cannot make a folder in %s: %s.", self->options->scratch, g_strerror(errno));
    g_autofree char *assembly = g_path_get_basename(self->tests->assembly);
    char *name = path_with_extension(assembly, extension);
    char *path = g_build_filename(folder, name, NULL);
    g_hash_table_insert(self->setup->files, name, path);
    return g_file_set_contents_full(path, json_object_to_json_string(content), -1, G_FILE_SET_CONTENTS_NONE, 0644,
                                    error);
}

// Older versions of the platform ignore the section.
static gboolean platform_reads_variables(const Gathering *self) {
    static const char type[] = "TestConfigurationEnvironmentVariableProvider";
    g_autofree char *path = g_build_filename(self->output, "Microsoft.Testing.Platform.dll", NULL);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    return file && memmem(g_mapped_file_get_contents(file), g_mapped_file_get_length(file), type, sizeof type);
}

// To set these variables the platform would start a second process, so the host must not see them.
static gboolean take_platform_variables(const Gathering *self, json_object *config, GError **error) {
    json_object *variables = json_member(config, "environmentVariables");
    if (!variables)
        return TRUE;
    if (self->setup->uses_platform && platform_reads_variables(self))
        add_variables(self->setup, variables);
    g_autoptr(json_object) rest = json_object_new_object();
    json_object_object_foreach(config, name, value) {
        if (value != variables)
            json_object_object_add(rest, name, json_object_get(value));
    }
    return add_json_file(self, ".testconfig.json", rest, error);
}

static gboolean add_configuration(const Gathering *self, const RunSettings *run_settings, GError **error) {
    g_autofree char *config_path = path_with_extension(self->tests->assembly, ".testconfig.json");
    g_autoptr(json_object) config = text_file_read_json(config_path);
    g_autoptr(json_object) xunit = xunit_settings_merge(
        self->tests->assembly, run_settings, self->setup->uses_platform ? json_member(config, "xUnit") : NULL);
    if (run_settings) {
        g_hash_table_insert(self->setup->files, g_strdup(HOST_SETTINGS), g_strdup(self->settings));
        for (guint i = 0; i < run_settings->variables->len; i++)
            g_ptr_array_add(self->setup->variables, g_strdup(run_settings->variables->pdata[i]));
    }
    return take_platform_variables(self, config, error) &&
           (!xunit || add_json_file(self, ".xunit.runner.json", xunit, error));
}

// A test must pass both. Each is parsed alone first, so that neither can close a parenthesis of the other.
static gboolean add_filter(Setup *self, const char *text, GError **error) {
    if (!text)
        return TRUE;
    g_autoptr(TestFilter) alone = test_filter_parse(text, error);
    g_autofree char *earlier = self->filter_text;
    self->filter_text = earlier ? g_strdup_printf("(%s)&(%s)", earlier, text) : g_strdup(text);
    g_clear_pointer(&self->filter, test_filter_free);
    self->filter = alone ? test_filter_parse(self->filter_text, error) : NULL;
    return self->filter != NULL;
}

static void summarize(const Gathering *self) {
    Setup *setup = self->setup;
    g_autofree char *settings = self->settings ? text_file_read(self->settings, NULL) : NULL;
    g_string_printf(setup->summary, "%d\n%s\n%s", setup->uses_platform, setup->filter ? setup->filter_text : "",
                    settings ? settings : "");
    for (guint i = 0; i < setup->variables->len; i++)
        g_string_append_printf(setup->summary, "\n%s", (char *)setup->variables->pdata[i]);
}

Setup *setup_new(const Toolchain *toolchain, const Project *tests, const SetupOptions *options, GError **error) {
    g_autoptr(Setup) self = g_new0(Setup, 1);
    g_auto(Gathering) gathering = {self, tests, options, .output = g_path_get_dirname(tests->assembly)};
    self->variables = g_ptr_array_new_with_free_func(g_free);
    self->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    self->summary = g_string_new(NULL);
    self->is_platform_command = asks_for_platform(options->folder);
    self->uses_platform = tests->is_platform_application &&
                          (self->is_platform_command || project_is_set(tests, "TestingPlatformDotnetTestSupport"));
    g_autoptr(TestFilter) given = options->filter ? test_filter_parse(options->filter, error) : NULL;
    if (options->filter && !given)
        return NULL;
    self->given_filter = given ? test_filter_with_synonyms(given) : NULL;
    self->given_settings = options->settings ? g_canonicalize_filename(options->settings, NULL) : NULL;
    choose_settings_and_filter(&gathering);
    g_autoptr(RunSettings) run_settings = gathering.settings ? run_settings_load(gathering.settings, error) : NULL;
    if (gathering.settings && !run_settings)
        return NULL;

    add_dotnet_variables(self, toolchain);
    if (self->is_platform_command)
        add_launch_profile(&gathering);
    if (!add_configuration(&gathering, run_settings, error) ||
        !add_filter(self, run_settings ? run_settings->filter : NULL, error) ||
        !add_filter(self, gathering.filter, error))
        return NULL;
    summarize(&gathering);
    return g_steal_pointer(&self);
}

void setup_free(Setup *self) {
    g_ptr_array_unref(self->variables);
    g_hash_table_unref(self->files);
    g_clear_pointer(&self->filter, test_filter_free);
    g_free(self->filter_text);
    g_string_free(self->summary, TRUE);
    g_free(self->given_settings);
    g_free(self->given_filter);
    g_free(self);
}

void setup_add_files(const Setup *self, GHashTable *overlay) {
    GHashTableIter files;
    g_hash_table_iter_init(&files, self->files);
    for (void *name, *path; g_hash_table_iter_next(&files, &name, &path);)
        g_hash_table_insert(overlay, g_strdup(name), g_strdup(path));
}
