// The projects under test of one run, each compiled with all of its mutants behind switches.
#pragma once

#include "cli/job.h"

typedef struct {
    GPtrArray *surveys;
    GHashTable *assemblies; // by Project: the path of the woven one, if it has mutants
    guint site_count;
} Weaving;

// Fills and closes the job's catalog.
Weaving *weaving_new(Job *job, GError **error);
void weaving_free(Weaving *self);

// The woven assemblies of those of the Projects that have one. The array borrows the paths.
GPtrArray *weaving_assemblies_of(const Weaving *self, const GPtrArray *projects);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Weaving, weaving_free)
