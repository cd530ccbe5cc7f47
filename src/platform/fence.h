// The kernel's limit on where a process, and all that it starts, may write.
#pragma once

#include <glib.h>

enum { NO_FENCE = -1 };

gboolean fence_is_available(void);

// A descriptor for a fence around these files and folders, or NO_FENCE. Paths that do not exist are left out.
int fence_new(const GPtrArray *writable);

// For good. It may be called between fork and exec.
gboolean fence_enter(int fence);
