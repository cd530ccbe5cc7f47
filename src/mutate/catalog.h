// All the mutants of a run. An edit is one mutant, however many projects or frameworks compile its file.
#pragma once

#include "compiler/adapter.h"
#include "mutate/mutation.h"
#include "store/results.h"

typedef struct {
    ResultMutant result;
    guint number;  // what its switches compare with; from 1
    guint index;   // its place in the results, once the catalog is closed
    guint unit;    // equal for the mutants of one member
    GArray *sites; // the numbers of its switches, one in each assembly that holds it
} Mutant;

typedef struct Catalog Catalog;

Catalog *catalog_new(const char *root);
void catalog_free(Catalog *self);

// Returns the mutant of each of a file's mutations, in their order.
GPtrArray *catalog_add(Catalog *self, const Source *source, const GPtrArray *mutations);

// Gives a verdict that needs no test. The first one stands, unless the second is that it does not compile.
void catalog_settle(Catalog *self, Mutant *mutant, Status status, const char *reason);

// A copy of the text that lasts as long as the catalog. NULL stays NULL.
const char *catalog_keep(Catalog *self, const char *text);

// Sorts the mutants by place. Nothing may be added afterwards.
void catalog_close(Catalog *self);

GPtrArray *catalog_mutants(const Catalog *self);

// What is known so far, without tests. Valid until the next call.
const Results *catalog_results(Catalog *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Catalog, catalog_free)
