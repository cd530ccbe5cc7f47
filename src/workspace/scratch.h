// The folder for everything that a run makes and does not keep. It lies in the system's temp folder.
#pragma once

#include <glib.h>

typedef struct Scratch Scratch;

// Also deletes the scratch folders of this user's runs that were killed.
Scratch *scratch_new(GError **error);

// Deletes the folder, never following a link.
void scratch_free(Scratch *self);

const char *scratch_path(const Scratch *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scratch, scratch_free)
