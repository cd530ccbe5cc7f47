// All the mutants of a run. An edit is one mutant, however many projects or frameworks compile its file.
#pragma once

#include "base/digest.h"
#include "compiler/adapter.h"
#include "mutate/mutation.h"
#include "store/results.h"

typedef struct {
    ResultMutant result;
    guint number;               // what its switches compare with; from 1
    guint index;                // its place in the results, once the catalog is closed
    guint unit;                 // equal for the mutants of one member
    guint unit_start, unit_end; // the bytes of that member
    Digest context;             // of the edit, its member's text and the file's usings, which give it its meaning
    GArray *sites;              // the numbers of its switches, one in each assembly that holds it
    GPtrArray *holders;         // the Projects that compile it
    gboolean is_unwoven;        // one of them has no switch for it
    gboolean runs_in_build;     // a generator or an analyzer reaches it while a project is compiled
} Mutant;

static inline gboolean mutant_needs_build(const Mutant *self) {
    return self->is_unwoven || self->runs_in_build;
}

typedef struct Catalog Catalog;

Catalog *catalog_new(const char *root);
void catalog_free(Catalog *self);

// Returns the mutant of each of a file's mutations that is not left out, in their order.
GPtrArray *catalog_add(Catalog *self, const Source *source, const GPtrArray *mutations);

// Gives a verdict that needs no test. The first one stands, unless the second is that it does not compile.
void catalog_settle(Catalog *self, Mutant *mutant, Status status, const char *reason);

// A copy of the text that lasts as long as the catalog. NULL stays NULL.
const char *catalog_keep(Catalog *self, const char *text);

// Sorts the mutants by place. Nothing may be added afterwards.
void catalog_close(Catalog *self);

// Leaves the run only the mutants for whose index `is_kept` is set, and gives them new indexes. The others stay valid
// for whoever points to them, and are never tried or reported. The catalog must be closed.
void catalog_narrow(Catalog *self, const gboolean *is_kept);

GPtrArray *catalog_mutants(const Catalog *self);

// The source with the mutant pasted in, and the absolute path of its file. The caller frees both.
char *catalog_edited_source(const Catalog *self, const Mutant *mutant, char **path);

// What is known so far, without tests. Valid until the next call.
const Results *catalog_results(Catalog *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Catalog, catalog_free)
