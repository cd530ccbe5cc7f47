// Probes at the entry of members. Each is a site without mutants, so the baseline and every attempt count its visits
// like those of a switch. Lambdas and local functions count as their member; initializers have no probe.
#pragma once

#include "compiler/syntax.h"

typedef struct {
    guint site;
    const Node *body; // a Block or an ArrowExpressionClause; its parent is a method, accessor, property or the like
} MemberProbe;

// Replaces the MemberProbes in `probes`, numbering them from `*next_site` on.
void probes_find(const Tree *tree, guint *next_site, GArray *probes);
