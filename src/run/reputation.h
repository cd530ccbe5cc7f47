// How far each test of a suite is believed, as the run goes on. The workers of a suite share it.
#pragma once

#include "run/outcome.h"

typedef struct Reputation Reputation;

Reputation *reputation_new(const Baseline *baseline);
void reputation_free(Reputation *self);

// `test` may be NO_TEST in all of these.
Trust reputation_of(const Reputation *self, gint test);
Trust reputation_of_failure(const Reputation *self, const Outcome *failure);

// How often the failure must recur, among passes without the mutant, to be a kill.
guint reputation_repeats_for(const Reputation *self, const Outcome *failure);

void reputation_note_kill(Reputation *self, gint test);

// It has failed for some other reason than a mutant.
void reputation_note_lapse(Reputation *self, gint test, Trust trust);
gboolean reputation_has_lapsed(const Reputation *self, gint test);

// A count of the times that some test has lost trust, which serves as a clock.
guint reputation_demotions(const Reputation *self);
gboolean reputation_was_demoted_since(const Reputation *self, gint test, guint demotions);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reputation, reputation_free)
