// The analyzer's helper process. It asks the analyzer over standard output and input, and reports to it at the end.
#pragma once

#include <glib.h>

gboolean helper_serve(GError **error);
