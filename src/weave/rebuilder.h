// Builds of their own: for mutants that no switch can hold, such as a constant's, and for those of a generator.
// The edit is compiled as plain text, and then each project that can see the change. Any thread may call it.
#pragma once

#include "mutate/catalog.h"

typedef struct Rebuilder Rebuilder;

Rebuilder *rebuilder_new(Adapter *adapter, const Catalog *catalog);
void rebuilder_free(Rebuilder *self);

typedef enum {
    BUILT_CHANGED,
    BUILT_NOTHING_NEW, // no generated code changed, so the mutant's switches do all that it does
    BUILT_WITH_ERROR,
    BUILT_ENDLESSLY,
} BuiltKind;

typedef struct {
    BuiltKind kind;
    char *error;
    GPtrArray *assemblies; // their paths
} Built;

// Builds what goes into `tests`, and writes the new assemblies to `folder`.
gboolean rebuilder_build(Rebuilder *self, const Project *tests, const Mutant *mutant, const char *folder, Built *built,
                         GError **error);
void built_clear(Built *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rebuilder, rebuilder_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Built, built_clear)
