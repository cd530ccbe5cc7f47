// What each test does when it runs alone with no mutant on. It must then do all of its one-time work itself, so it
// reaches every site whose results it reads. The workers of a suite share what is known.
#pragma once

#include "run/attempt.h"

typedef struct Solos Solos;

Solos *solos_new(const Baseline *baseline);
void solos_free(Solos *self);

gboolean solos_passes(Solos *self, Ladder *ladder, guint32 test, gboolean *passes, GError **error);

// FALSE only if the test is known to pass alone without reaching the mutant, which carries state.
gboolean solos_may_read(Solos *self, const Ladder *ladder, guint32 test, const Mutant *mutant);

// Runs the test alone, unless that has been done, another worker is at it, or it can tell nothing about the mutant.
gboolean solos_try(Solos *self, Ladder *ladder, guint32 test, const Mutant *mutant, GError **error);

// Notes that one more mutant that carries state is about to face the quick tests. Each of them is run alone once the
// mutants that are still to come can be expected to spend more on it than on one slow test.
gboolean solos_try_quick_tests(Solos *self, Ladder *ladder, const Mutant *mutant, GError **error);
