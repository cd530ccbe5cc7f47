// Types and members by their documentation-comment ids, and which of them may run once another does.
#pragma once

#include "compiler/adapter.h"

typedef enum {
    SYMBOL_STATIC = 1 << 0,
    SYMBOL_CONSTRUCTOR = 1 << 1, // static or not
    SYMBOL_VALUE_TYPE = 1 << 2,
    SYMBOL_INITIALIZED = 1 << 3, // a field or property whose initializer runs
    SYMBOL_DECLARED = 1 << 4,    // by one of the outlined projects, so its links are known
} SymbolFlags;

typedef enum {
    LINK_USES,
    LINK_NAMES,  // a method group, which may never be invoked
    LINK_PASSES, // a constructor of a type that is given to another symbol, as a type argument or by `typeof`
    LINK_OVERRIDDEN_BY,
    LINK_INHERITS,
    LINK_KIND_COUNT,
} LinkKind;

typedef struct Symbol {
    guint number; // from 0, for tables beside the graph
    const char *id, *name, *assembly;
    SymbolFlags flags;
    guint parameter_count;
    struct Symbol *container, *base;
    GArray *links;
    GPtrArray *members, *heirs; // of a declared type
    GPtrArray *marks;           // its attributes and those of its parameters
    Source *source;             // NULL unless it has code of its own
    guint name_start, name_end;
} Symbol;

typedef struct {
    Symbol *target;
    LinkKind kind;
} Link;

typedef struct {
    const char *name;  // of the parameter or property; empty for a type argument
    const char *value; // a type's is its id
    guint length;      // of an array; else 1
} MarkArgument;

// An attribute.
typedef struct {
    guint parameter;     // from 1; 0 if it is on the symbol itself
    const char *lineage; // its class, then the base classes and interfaces, between spaces: "T:Name@assembly"
    GArray *arguments;
} Mark;

// A symbol's arrays are NULL while they are empty.
#define FOR_ITEMS(Item, item, array)                                                                                   \
    for (guint item##_index = 0; (array) && item##_index < (array)->len; item##_index++)                               \
        for (__typeof__(Item) *(item) = (array)->pdata[item##_index]; (item); (item) = NULL)

typedef struct CallGraph CallGraph;

CallGraph *call_graph_new(void);
void call_graph_free(CallGraph *self);

// A copy that lasts as long as the graph.
const char *call_graph_keep(CallGraph *self, const char *text);

// A method's id may lack its `~ReturnType`. `call_graph_find` returns NULL for an unknown one.
Symbol *call_graph_add(CallGraph *self, const char *id);
Symbol *call_graph_find(const CallGraph *self, const char *id);

void symbol_link(Symbol *self, Symbol *target, LinkKind kind);
Mark *symbol_add_mark(Symbol *self, guint parameter, const char *lineage);

// Adds the calls that no code spells out: of initializers, and of overrides by code that is not outlined.
void call_graph_close(CallGraph *self);

// Some have an empty id: they stand for the loading of a type, or the making of an instance.
const GPtrArray *call_graph_symbols(const CallGraph *self);

// The type, and all that derive from it.
GPtrArray *symbol_family(const Symbol *type);

// Is told of each link that a walk meets, and says whether to go on from its target.
typedef gboolean Enter(const Symbol *symbol, LinkKind kind, void *data);

void symbol_walk(const Symbol *start, Enter *enter, void *data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CallGraph, call_graph_free)
