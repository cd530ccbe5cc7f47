// One C# project, built for one target framework, as MSBuild described it.
#pragma once

#include <glib.h>

typedef struct {
    char *path;      // the project file
    char *folder;
    char *name;      // the file's name, without its extension
    char *framework; // "net10.0"
    guint dotnet_major; // 10; 0 for .NET Standard and .NET Framework
    char *assembly;     // in the output folder
    char *intermediate_folder;
    char *packages_folder;
    gboolean is_test, is_platform_application;
    GPtrArray *references; // the assemblies of the projects that it uses
    char **compiler_arguments;
} Project;

// Reads the two files that assets/Capture.targets wrote; `path` is that of the `.project` file.
Project *project_load(const char *path, GError **error);
void project_free(Project *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Project, project_free)
