// Digests of what a compiled assembly holds, type by type and method by method. Compiled code shows what source does
// not: the value of each constant, the overload that was chosen, the work of generators.
#pragma once

#include "base/digest.h"

// A loose member is one that only the code that names it, or reflection, can notice: a plain method that is not
// virtual, a constant, or a private field of a class. A marked one has an attribute that a framework may look for.
typedef struct {
    char *name;   // "Shop.Cart+Line"
    Digest shape; // all that reflection sees of it, except its methods and the next two
    Digest loose_fields;
    Digest nullability; // its own and that of its members, which only reflection reads
    guint first_method, method_count;
    gboolean is_mentioned; // by something other than its own instance members
    gboolean is_marked;    // or has a member that is
} CompiledType;

typedef struct {
    char *name;
    Digest key;         // the same in a woven copy of the assembly
    Digest declaration; // with its parameters and attributes
    Digest code;        // with its lambdas, local functions and state machines
    Digest prologue;    // of a constructor: what runs before its body does
    gboolean is_static, is_loose, is_marked;
    gboolean reads_version;
    gboolean reflects;  // it may, or it uses a package that may
    gboolean is_called; // by name from its own assembly, or perhaps through a base type
    GArray *sites;      // the guint numbers that its code passes to the woven runtime; NULL if there are none
} CompiledMethod;

typedef struct {
    char *name;
    Digest digest;
} Declaration;

typedef struct {
    GArray *types, *methods;
    GArray *declarations;        // of the types and the loose members, by the names that C# gives them
    Digest version;              // the attributes and classes that a build stamps with the commit
    Digest rest;                 // its identity, its other attributes and its resources
    gboolean invites_reflection; // by an attribute from a package
} Contents;

// NULL if the bytes are not an assembly. Texts are digested without `place`, the path of the repository. `own` has the
// names of the user's assemblies.
Contents *contents_new(const guint8 *bytes, gsize size, const char *place, const GPtrArray *own);
void contents_free(Contents *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Contents, contents_free)
