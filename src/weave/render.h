// Writes a file with all of its switches, loop guards and probes. The original text stays in place, on its own line
// numbers.
#pragma once

#include "weave/site.h"

// A stretch of the woven text.
typedef struct {
    guint start;
    guint original;     // the offset in the source that it is, or stands before
    Candidate *copy_of; // set in an edited copy
    gboolean is_switch; // the text around the copies
    guint site;         // of either
} Stretch;

// Numbers the switches, guards and probes from `*next_site` on. A live candidate without a site moves to RUNG_NONE.
// Appends to `stretches` in order.
GString *render_file(const FileCandidates *file, guint *next_site, GArray *stretches);

const Stretch *stretch_at(const GArray *stretches, guint offset);
