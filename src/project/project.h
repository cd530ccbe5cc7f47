// One C# project, built for one target framework, as MSBuild described it.
#pragma once

#include <glib.h>

typedef struct Project {
    char *path; // the project file
    char *folder;
    char *name;         // the file's name, without its extension
    char *framework;    // "net11.0"
    guint dotnet_major; // 11; 0 for .NET Standard and .NET Framework
    char *assembly;     // in the output folder
    char *intermediate_folder;
    char *packages_folder;
    gboolean is_test, is_platform_application;
    gboolean is_build_step; // a program that another project seems to run as it builds; see graph_link
    GPtrArray *references;  // the assemblies of the projects that it uses
    char **compiler_arguments;
    char **lines;           // all that was captured, as NAME=VALUE
    GPtrArray *uses, *runs; // the Projects that it references, and those that its compiler loads; see graph_link
    GPtrArray *starts;      // of a test project: those that it only has built, to start or load them by their path
    struct Setup *setup;    // of a suite; see outfit_projects
    struct Rewriter *rewriter;
    const char *recompiled; // an assembly that is newer than the built one, or NULL; see refresher.h
} Project;

// Reads the two files that assets/Capture.targets wrote; `path` is that of the `.project` file.
Project *project_load(const char *path, GError **error);
void project_free(Project *self);

// A value that assets/Capture.targets names, or an empty string.
const char *project_property(const Project *self, const char *name);
gboolean project_is_set(const Project *self, const char *name);

// The absolute paths of the C# files that its compiler is given.
GPtrArray *project_sources(const Project *self);

// Whether it has a ProjectReference to this project file that only orders the build.
gboolean project_builds(const Project *self, const char *path);

// Whether its output holds an assembly with the name of this one.
gboolean project_loads(const Project *self, const char *assembly);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Project, project_free)
