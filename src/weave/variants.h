// Edits of different members cannot affect each other, but for those of constants. So one variant of the project
// carries an edit in every member, and only as many variants are needed as one member has edits.
#pragma once

#include "weave/candidate.h"

enum { VARIANTS_PER_REQUEST = 24 };

// Takes Candidates in the order of their files and nodes, and returns an array of arrays of them.
GPtrArray *variants_deal(const GPtrArray *candidates);

// One of those arrays as plain text edits, with a probe for each. Unless `is_edited`, the text stays as it is.
Variant variant_of(const GPtrArray *candidates, gboolean is_edited);
void variant_clear(Variant *self);
