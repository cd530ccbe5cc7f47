// Finds where a mutation's switch can stand: around the lowest enclosing code that can be written twice, once edited
// and once not, and chosen between at run time, without changing what either copy means.
#pragma once

#include "weave/candidate.h"

typedef enum {
    SITE_NONE,
    SITE_VALUE,      // (on ? edited : original)
    SITE_DISCARD,    // Drop(on ? edited : original)
    SITE_CAST,       // (on ? (T)edited : (T)original), for a value that takes its type from its target
    SITE_ARRAY,      // (on ? new T[] edited : new T[] original), for a field's `{ 1, 2 }`
    SITE_STATEMENTS, // { if (on) { edited } else { original } }
    SITE_ARROW,      // the same, in place of a member's `=> expression;`
} SiteForm;

typedef struct {
    SiteForm form;
    const Node *first, *last; // they differ only for a run of statements
} Site;

Site site_find(const Candidate *candidate);

// Whether the program can read the text or the tree of the code inside this node.
gboolean site_is_observed(const Node *node);
