// Keeps the verdicts of one suite, and tells which of the earlier ones still stand: those for which nothing has changed
// that ran under the mutant. docs/reuse.md has the rules. One thread at a time may use it.
#pragma once

#include "reuse/inquiry.h"
#include "run/court.h"
#include "run/trace.h"
#include "store/store.h"

typedef struct Reuse Reuse;

// Borrows the baseline and the store.
Reuse *reuse_new(const Premises *premises, const Rig *rig, const Baseline *baseline, Store *store, GError **error);
void reuse_free(Reuse *self);

// Fills `verdict` if one stands. A survivor has `faced_all` if it need not face the tests that do not reach it again.
// One that no longer stands may still give a forecast, as in run/ranking.h.
gboolean reuse_recall(Reuse *self, const Mutant *mutant, Verdict *verdict, gint *forecast);

// The name of a change that has ended verdicts whatever ran under them, or NULL.
const char *reuse_obstacle(const Reuse *self);

// `trace` is NULL if it is not known what ran.
gboolean reuse_keep(Reuse *self, const Mutant *mutant, const Verdict *verdict, const Trace *trace, GError **error);

// Notes that a survivor has faced the whole suite as it is now.
gboolean reuse_clear(Reuse *self, const Mutant *mutant, GError **error);

// Forgets the verdicts that rest on the facts of this run.
gboolean reuse_disown(Reuse *self, GError **error);
