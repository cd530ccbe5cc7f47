// The compiler adapter: a process that holds the user's own Roslyn, and one open project at a time.
#pragma once

#include "compiler/tree.h"
#include "project/project.h"
#include "project/toolchain.h"

typedef struct Adapter Adapter;

// Returns at once; the process warms up meanwhile.
Adapter *adapter_start(const Toolchain *toolchain, const char *scratch, GError **error);
void adapter_free(Adapter *self);

typedef struct {
    guint number; // in the project
    char *path;
    char *text; // UTF-8, without a byte order mark
    guint length;
    Tree *tree; // NULL until it is read
} Source;

// An array that owns the project's Sources.
GPtrArray *adapter_open(Adapter *self, const Project *project, GError **error);

// Gives each of these Sources its tree.
gboolean adapter_read(Adapter *self, const GPtrArray *sources, GError **error);

typedef struct {
    guint source;
    GString *text;
} EditedSource;

// An array of EditedSources that frees their texts.
GArray *edited_sources_new(void);

// Offsets are those of the edited text. The expression's span is empty if the edit is not one.
typedef struct {
    guint source, unit_start, unit_end, expression_start, expression_end;
} Probe;

// The project with some files edited, and what to look at in it.
typedef struct {
    GArray *sources; // EditedSource
    GArray *probes;
} Variant;

typedef struct {
    char *error; // the unit's first, as "CS0165: ..."; or empty
    char *type;
    gboolean is_constant;
} Finding;

// One Finding for each probe of each variant, in order.
GArray *adapter_check(Adapter *self, const Variant *variants, guint count, GError **error);

enum { NO_SOURCE = G_MAXUINT32 };

typedef struct {
    guint source; // NO_SOURCE outside the edited files
    guint offset;
    char *message;
} CompileError;

// Compiles with the edits and one more file, and writes the assembly to `path` unless there are CompileErrors.
GArray *adapter_emit(Adapter *self, const GArray *sources, const char *extra_source, const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Adapter, adapter_free)
