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

// Removes what was created, unless that could be an older file: a backup of one that was also changed, or one that the
// unmutated suite found in place. It does nothing if `of_suite` is NULL.
void writes_undo(const Writes *writes, const Writes *of_suite);

// Tells the monitor to protect all else that is older than `began_ns`. Returns the paths for a fence.
GPtrArray *writes_permit(const Writes *writes, gint64 began_ns, const char *station_folder, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Writes, g_ptr_array_unref)
