// A set of a suite's tests. A host runs them in the suite's own order.
#pragma once

#include <glib.h>

// Ascending guint32 numbers, each once.
typedef GArray Selection;

Selection *selection_new(void);

// Both keep the order.
void selection_add(Selection *self, guint32 test);
void selection_add_all(Selection *self, const Selection *other);

// Tells whether it was there.
gboolean selection_remove(Selection *self, guint32 test);

gboolean selection_has(const Selection *self, guint32 test);

#define selection_at(self, index) g_array_index((self), guint32, (index))

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Selection, g_array_unref)
