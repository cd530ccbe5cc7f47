// Tries against one suite the mutants that still wait for it.
#pragma once

#include "campaign/campaign.h"
#include "campaign/standings.h"

typedef struct {
    const CampaignOptions *options;
    Standings *standings;
    const guint *ranks; // the order of the trials, by the mutant's index; NULL for that of the catalog
    gboolean has_told_refusal;
} Rounds;

// The mutants that wait for a trial or, as survivors, for a joint hearing.
guint round_count_waiting(const Rounds *self, const Front *front);

// It succeeds too if the deadline cuts it short. That is by the monotonic clock, or 0 for none.
gboolean round_hold(Rounds *self, Front *front, gint64 deadline, GError **error);
