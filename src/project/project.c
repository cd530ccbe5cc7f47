#include "project/project.h"

#include <string.h>

#include "base/error.h"
#include "base/paths.h"

static char **read_lines(const char *path, GError **error) {
    g_autofree char *text = NULL;
    return g_file_get_contents(path, &text, NULL, error) ? g_strsplit(g_strchomp(text), "\n", -1) : NULL;
}

// NULL if the line has another name.
static const char *value_in(const char *line, const char *name) {
    return g_str_has_prefix(line, name) && line[strlen(name)] == '=' ? line + strlen(name) + 1 : NULL;
}

const char *project_property(const Project *self, const char *name) {
    for (char **line = self->lines; *line; line++)
        if (value_in(*line, name))
            return value_in(*line, name);
    return "";
}

gboolean project_is_set(const Project *self, const char *name) {
    return g_ascii_strcasecmp(project_property(self, name), "true") == 0;
}

// An absolute path begins with a slash, as an option does.
GPtrArray *project_sources(const Project *self) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (char **argument = self->compiler_arguments; *argument; argument++) {
        g_autoptr(GString) file = g_string_new(*argument);
        g_string_replace(file, "\"", "", 0);
        gboolean is_option = file->str[0] == '/' && file->str[1 + strcspn(file->str + 1, "/:")] == ':';
        if (!is_option && path_has_suffix(file->str, ".cs"))
            g_ptr_array_add(paths, g_canonicalize_filename(file->str, self->folder));
    }
    return paths;
}

gboolean project_builds(const Project *self, const char *path) {
    for (char **line = self->lines; *line; line++)
        if (g_strcmp0(value_in(*line, "builds"), path) == 0)
            return TRUE;
    return FALSE;
}

Project *project_load(const char *path, GError **error) {
    g_autofree char *arguments_path = path_with_extension(path, ".arguments");
    g_auto(GStrv) lines = read_lines(path, error);
    char **arguments = lines ? read_lines(arguments_path, error) : NULL;
    if (!arguments)
        return NULL;

    Project *self = g_new0(Project, 1);
    self->compiler_arguments = arguments;
    self->lines = g_steal_pointer(&lines);
    self->path = g_strdup(project_property(self, "project"));
    self->folder = g_path_get_dirname(self->path);
    g_autofree char *file_name = g_path_get_basename(self->path);
    self->name = path_with_extension(file_name, "");
    self->framework = g_strdup(project_property(self, "framework"));
    if (g_str_equal(project_property(self, "framework_family"), ".NETCoreApp"))
        self->dotnet_major = (guint)g_ascii_strtoull(project_property(self, "framework_version"), NULL, 10);
    self->assembly = g_canonicalize_filename(project_property(self, "assembly"), self->folder);
    self->intermediate_folder = g_strdup(project_property(self, "intermediate"));
    self->packages_folder = g_strdup(project_property(self, "packages"));
    self->is_platform_application = project_is_set(self, "is_platform_application");
    self->is_test = project_is_set(self, "is_test") || self->is_platform_application;

    self->uses = g_ptr_array_new();
    self->runs = g_ptr_array_new();
    self->starts = g_ptr_array_new();
    self->references = g_ptr_array_new_with_free_func(g_free);
    for (char **line = self->lines; *line; line++)
        if (value_in(*line, "reference"))
            g_ptr_array_add(self->references, g_canonicalize_filename(value_in(*line, "reference"), self->folder));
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
    g_ptr_array_unref(self->starts);
    g_strfreev(self->compiler_arguments);
    g_strfreev(self->lines);
    g_free(self);
}

gboolean project_loads(const Project *self, const char *assembly) {
    g_autofree char *output = g_path_get_dirname(self->assembly);
    g_autofree char *name = g_path_get_basename(assembly);
    g_autofree char *copy = g_build_filename(output, name, NULL);
    return g_file_test(copy, G_FILE_TEST_EXISTS);
}
