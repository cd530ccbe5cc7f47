// File patterns: `*` and `?` within one name, `**` across folders, `[a-z]` and `[!a-z]`. Letter case is ignored.
#pragma once

#include <glib.h>

// A regular expression that matches whole paths.
GRegex *glob_compile(const char *pattern, GError **error);

// A pattern that matches just this path. The caller frees it.
char *glob_escape(const char *path);
