// The state of some files at one moment, to tell later which have changed.
#pragma once

#include <glib.h>

typedef struct Stamp Stamp;

Stamp *stamp_new(void);
void stamp_free(Stamp *self);

// A file that is not there counts too, since it may appear.
void stamp_add_file(Stamp *self, const char *path);

// Every file below the folder, except in folders for which `is_skipped` holds. It may be NULL.
void stamp_add_tree(Stamp *self, const char *folder, gboolean (*is_skipped)(const char *name));

// Whether a file has changed at that time or later.
gboolean stamp_is_newer(const Stamp *self, gint64 time_ns);

gboolean stamp_has_name(const Stamp *self, const char *name);

// The paths that differ, borrowed from `self`. NULL if a file has come or gone, or there are too many to look at.
GPtrArray *stamp_changes(const Stamp *self, const Stamp *earlier);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stamp, stamp_free)
