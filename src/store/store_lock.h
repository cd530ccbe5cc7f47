// A lock on a file, held until it is freed or its process ends, however that happens.
#pragma once

#include <glib.h>

typedef struct StoreLock StoreLock;

// Creates the file if need be, and waits while another holds it.
StoreLock *store_lock_new(const char *path, GError **error);
void store_lock_free(StoreLock *self);

gboolean store_lock_is_held(const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(StoreLock, store_lock_free)
