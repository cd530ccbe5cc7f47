// Reads a scopes file; docs/pull-requests.md has its keys.
#pragma once

#include "pr/scopes.h"

#define USUAL_SCOPES_FILE "scripts/mutation/scopes.json"

// `top` is the repository's folder.
Scopes *scopes_file_read(const char *path, const char *top, GError **error);
