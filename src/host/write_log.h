// The writes that test processes make outside their station, as src/monitor logs them.
#pragma once

#include <glib.h>

#include "monitor/protocol.h"

// Strings, each a WriteKind and a path.
typedef GPtrArray Writes;

Writes *writes_new(void);

// Moves the records of a station's log to the end of `writes`, and tells whether there were any.
gboolean writes_take(Writes *writes, const char *station_folder);

// The path of the first write that was refused, or NULL.
const char *writes_refusal(const Writes *writes);

// Removes the files that were created, and the folders that this leaves empty.
void writes_undo(const Writes *writes);

// Tells the monitor to protect all else that is older than `began_ns`. Returns the paths for a fence.
GPtrArray *writes_permit(const Writes *writes, gint64 began_ns, const char *station_folder, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Writes, g_ptr_array_unref)
