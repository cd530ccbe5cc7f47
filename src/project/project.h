// One C# project, built for one target framework, as MSBuild described it.
#pragma once

#include <glib.h>

typedef struct Project {
    char *path; // the project file
    char *folder;
    char *name;         // the file's name, without its extension
    char *framework;    // "net10.0"
    guint dotnet_major; // 10; 0 for .NET Standard and .NET Framework
    char *assembly;     // in the output folder
    char *intermediate_folder;
    char *packages_folder;
    gboolean is_test, is_platform_application;
    GPtrArray *references; // the assemblies of the projects that it uses
    char **compiler_arguments;
    GPtrArray *uses, *runs; // the Projects that it references, and those that its compiler loads; see graph_link
} Project;

// Reads the two files that assets/Capture.targets wrote; `path` is that of the `.project` file.
Project *project_load(const char *path, GError **error);
void project_free(Project *self);

// Whether its output holds an assembly with the name of this one.
gboolean project_loads(const Project *self, const char *assembly);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Project, project_free)
