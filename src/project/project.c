#include "project/project.h"

#include <string.h>

#include "base/error.h"
#include "base/paths.h"

static char **read_lines(const char *path, GError **error) {
    g_autofree char *text = NULL;
    return g_file_get_contents(path, &text, NULL, error) ? g_strsplit(g_strchomp(text), "\n", -1) : NULL;
}

static const char *value_of(char **lines, const char *key) {
    for (; *lines; lines++)
        if (g_str_has_prefix(*lines, key))
            return *lines + strlen(key);
    return "";
}

static gboolean is_set(char **lines, const char *key) {
    return g_ascii_strcasecmp(value_of(lines, key), "true") == 0;
}

Project *project_load(const char *path, GError **error) {
    g_autofree char *arguments_path = path_with_extension(path, ".arguments");
    g_auto(GStrv) lines = read_lines(path, error);
    char **arguments = lines ? read_lines(arguments_path, error) : NULL;
    if (!arguments)
        return NULL;

    Project *self = g_new0(Project, 1);
    self->compiler_arguments = arguments;
    self->path = g_strdup(value_of(lines, "project="));
    self->folder = g_path_get_dirname(self->path);
    g_autofree char *file_name = g_path_get_basename(self->path);
    self->name = path_with_extension(file_name, "");
    self->framework = g_strdup(value_of(lines, "framework="));
    if (g_str_equal(value_of(lines, "framework_family="), ".NETCoreApp"))
        self->dotnet_major = (guint)g_ascii_strtoull(value_of(lines, "framework_version="), NULL, 10);
    self->assembly = g_canonicalize_filename(value_of(lines, "assembly="), self->folder);
    self->intermediate_folder = g_strdup(value_of(lines, "intermediate="));
    self->packages_folder = g_strdup(value_of(lines, "packages="));
    self->is_platform_application = is_set(lines, "is_platform_application=");
    self->is_test = is_set(lines, "is_test=") || self->is_platform_application;

    self->uses = g_ptr_array_new();
    self->runs = g_ptr_array_new();
    const char *key = "reference=";
    self->references = g_ptr_array_new_with_free_func(g_free);
    for (char **line = lines; *line; line++)
        if (g_str_has_prefix(*line, key))
            g_ptr_array_add(self->references, g_canonicalize_filename(*line + strlen(key), self->folder));
    return self;
}

void project_free(Project *self) {
    g_free(self->path);
    g_free(self->folder);
    g_free(self->name);
    g_free(self->framework);
    g_free(self->assembly);
    g_free(self->intermediate_folder);
    g_free(self->packages_folder);
    g_ptr_array_unref(self->references);
    g_ptr_array_unref(self->uses);
    g_ptr_array_unref(self->runs);
    g_strfreev(self->compiler_arguments);
    g_free(self);
}

gboolean project_loads(const Project *self, const char *assembly) {
    g_autofree char *output = g_path_get_dirname(self->assembly);
    g_autofree char *name = g_path_get_basename(assembly);
    g_autofree char *copy = g_build_filename(output, name, NULL);
    return g_file_test(copy, G_FILE_TEST_EXISTS);
}
