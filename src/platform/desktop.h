// The user's desktop.
#pragma once

#include <glib.h>

// Shows a file or a web address in the browser, which outlives allele. The target must not start with '-'.
gboolean desktop_open(const char *target, GError **error);
