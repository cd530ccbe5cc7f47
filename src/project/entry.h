// Finds the solution or project to build, as `dotnet test` would.
#pragma once

#include <glib.h>

// `named` is a file or folder that the user gave, or else the current folder. The caller frees the absolute path.
char *entry_find(const char *named, GError **error);

// The test projects with these names, each once, as entry_find finds them. The array owns the paths.
GPtrArray *entry_find_tests(const GPtrArray *names, GError **error);
