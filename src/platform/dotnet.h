// Finds the .NET installation, without the cost of starting it.
#pragma once

#include <glib.h>

// The real path of the `dotnet` on PATH, or NULL. The caller frees it.
char *dotnet_find_program(void);

// The SDK that `program` uses in `folder`, given any global.json, or NULL. The caller frees it.
char *dotnet_resolve_sdk(const char *program, const char *folder);
