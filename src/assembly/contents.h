// Digests of what a compiled assembly holds, type by type and method by method. Compiled code shows what source does
// not: the value of each constant, the overload that was chosen, the work of generators.
#pragma once

#include "base/digest.h"

typedef struct {
    char *name;   // "Shop.Cart+Line"
    Digest shape; // all that reflection sees of it, except its methods
    guint first_method, method_count;
    gboolean is_mentioned; // by something other than its own instance members
} CompiledType;

typedef struct {
    char *name;
    Digest key;         // the same in a woven copy of the assembly
    Digest declaration; // with its parameters and attributes
    Digest code;        // with its lambdas, local functions and state machines
    Digest prologue;    // of a constructor: what runs before its body does
    gboolean is_static, reads_version;
    gboolean is_called; // by name from its own assembly, or perhaps through a base type
    GArray *sites;      // the guint numbers that its code passes to the woven runtime; NULL if there are none
} CompiledMethod;

typedef struct {
    GArray *types, *methods;
    Digest version; // the attributes that a build stamps with the commit
    Digest rest;    // its identity, its other attributes and its resources
} Contents;

// NULL if the bytes are not an assembly. Texts are digested without `place`, the path of the repository.
Contents *contents_new(const guint8 *bytes, gsize size, const char *place);
void contents_free(Contents *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Contents, contents_free)
