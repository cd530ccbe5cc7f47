// A run of chosen mutants for someone else: --mutant and --survivors, or an editor. It has a store of its own, so it
// neither takes verdicts from earlier runs nor displaces those.
#pragma once

#include "mutate/catalog.h"

typedef struct {
    // Asked once for each mutant, in their order.
    gboolean (*wants)(gpointer data, const Results *found, const ResultMutant *mutant);
    // Whether to try a block although it holds other mutants. May be NULL.
    gboolean (*insists)(gpointer data, const ResultMutant *mutant);
    // Each verdict as it arrives; `known` has the files and tests. A later one may replace it. May be NULL.
    gboolean (*hear)(gpointer data, const Results *known, const ResultMutant *verdict, GError **error);
    // Also after Ctrl-C, with `error` NULL.
    gboolean (*conclude)(gpointer data, const Results *results, GError **error);
    gpointer data;
} Errand;
