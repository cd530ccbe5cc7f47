// --disable-bail: finds every test that kills a mutant, by the same rules as the first. All workers share it.
#pragma once

#include "run/hearing.h"

typedef struct Killers Killers;

Killers *killers_new(void);
void killers_free(Killers *self);

// Goes on from a hearing that has ended in a kill. Makes that a HEARD_CROWD if some test can be judged only alone.
gboolean killers_find(Killers *self, Hearing *first, GError **error);

// Appends those of one suite to an array of guint32, with `offset` added to each.
void killers_append(Killers *self, const Baseline *baseline, const Mutant *mutant, guint offset, GArray *tests);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Killers, killers_free)
