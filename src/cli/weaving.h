// The projects under test of one run, each compiled with all of its mutants behind switches.
#pragma once

#include "cli/job.h"
#include "host/station.h"

typedef struct {
    GPtrArray *surveys;
    GHashTable *assemblies; // by Project: the path of the woven one, if it has mutants
    guint site_count;
} Weaving;

// Fills and closes the job's catalog.
Weaving *weaving_new(Job *job, GError **error);

// The same code with probes and no mutants, whatever lines the job's scope is limited to.
Weaving *weaving_new_of_probes(Job *job, GError **error);

void weaving_free(Weaving *self);

// A rig in which the suite finds the woven assemblies.
Rig *weaving_rig_for(const Weaving *self, const Job *job, const Suite *suite, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Weaving, weaving_free)
