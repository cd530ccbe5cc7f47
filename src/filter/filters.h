// Operators propose, filters decline. A declined mutation keeps the reason, and is reported as Ignored.
#pragma once

#include "mutate/mutation.h"

typedef struct Filters Filters;

// The arrays hold strings.
typedef struct {
    GPtrArray *methods;   // --ignore-methods
    GPtrArray *mutations; // --ignore-mutations
    gboolean ignores_noise;
} FilterOptions;

Filters *filters_new(const FilterOptions *options, GError **error);
void filters_free(Filters *self);

// Sets `ignored` in the Mutations of one file.
void filters_apply(const Filters *self, const Tree *tree, const GPtrArray *mutations);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Filters, filters_free)
