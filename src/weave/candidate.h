// A mutation on its way into one assembly, with what the compiler has said of it so far.
#pragma once

#include "mutate/catalog.h"

// The lowest level at which a switch may stand.
typedef enum { RUNG_EXPRESSION, RUNG_STATEMENT, RUNG_BODY, RUNG_NONE } Rung;

typedef struct {
    const Source *source;
    const Mutation *mutation;
    Mutant *mutant;
    Rung rung;
    gboolean is_checked; // the compiler has seen it as a plain text edit
    char *error;         // NULL unless that failed
    gboolean retypes;    // its value has another type, or is newly constant, so the code around it may bind otherwise
    gboolean is_same_constant;
    gboolean is_needless; // a last resort that holds another mutant
    gboolean is_insisted; // it is to be tried even so
    guint site;           // its switch in the latest weave
} Candidate;

// Whether it is to be tried.
static inline gboolean candidate_counts(const Candidate *self) {
    return !self->error && !self->mutation->ignored && !self->is_same_constant && !self->is_needless;
}

// Whether it is to be woven.
static inline gboolean candidate_is_live(const Candidate *self) {
    return candidate_counts(self) && self->rung != RUNG_NONE;
}

// The candidates of one file, ordered by node.
typedef struct {
    const Source *source;
    GPtrArray *mutations;
    GArray *candidates;
    GArray *probes; // the MemberProbes of the latest weave; NULL if the file must do without
} FileCandidates;

#define FOR_CANDIDATES(name, file)                                                                                     \
    for (Candidate * (name) = (Candidate *)(file)->candidates->data;                                                   \
         (name) && (name) < (Candidate *)(file)->candidates->data + (file)->candidates->len; (name)++)
