// The compiler adapter: a process that holds the user's own Roslyn, and one open project at a time.
#pragma once

#include "compiler/tree.h"
#include "compiler/wire.h"
#include "project/project.h"
#include "project/toolchain.h"

typedef struct Adapter Adapter;

// Returns at once; the process warms up meanwhile.
Adapter *adapter_start(const Toolchain *toolchain, const char *scratch, GError **error);

// The analyzer that started this process, in place of an adapter. It answers only the requests of a scan.
Adapter *adapter_attach(void);
void adapter_free(Adapter *self);

// For requests that are written elsewhere.
Wire *adapter_wire(const Adapter *self);

typedef struct {
    guint number; // in the project
    char *path;
    char *text; // UTF-8, without a byte order mark
    guint length;
    Tree *tree; // NULL until it is read
} Source;

// An array that owns the project's Sources.
GPtrArray *adapter_open(Adapter *self, const Project *project, GError **error);

// Makes it read the sources again when it is next given a project.
void adapter_forget(Adapter *self);

// Gives each of these Sources its tree.
gboolean adapter_read(Adapter *self, const GPtrArray *sources, GError **error);

// The same two for a scan of the open project. Its Sources include generated ones, and each is bound only once.
GPtrArray *adapter_begin_scan(Adapter *self, GError **error);
gboolean adapter_read_scanned(Adapter *self, const GPtrArray *sources, GError **error);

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
    char *value; // of a constant
} Finding;

// One Finding for each probe of each variant, in order.
GArray *adapter_check(Adapter *self, const Variant *variants, guint count, GError **error);

// For each probe of each variant, a digest of the code that its unit compiles to; empty if there is none.
GPtrArray *adapter_digest(Adapter *self, const Variant *variants, guint count, GError **error);

enum { NO_SOURCE = G_MAXUINT32 };

typedef struct {
    guint source; // NO_SOURCE outside the edited files
    guint offset;
    char *message;
} CompileError;

// Compiles with the edits and one more file, and writes the assembly to `path` unless there are CompileErrors.
GArray *adapter_emit(Adapter *self, const GArray *sources, const char *extra_source, const char *path, GError **error);

// A project with one file edited, and with new versions of some of its references and generators.
typedef struct {
    const Project *project;
    const char *path, *text;       // of the edited file; empty for none
    const GPtrArray *replacements; // paths of assemblies, which stand in for those with the same names
    gint64 clock_us;               // for its generators; 0 for no limit
} RebuildRequest;

typedef struct {
    gboolean is_endless; // a generator ran too long or took too much memory
    char *error;         // of a generator or an analyzer; or empty
    char *generated;     // a digest of the generated code
} RebuildReply;

// Runs the generators. They are the user's code, so the process is replaced if they end it.
gboolean adapter_rebuild(Adapter *self, const RebuildRequest *request, RebuildReply *reply, GError **error);
void rebuild_reply_clear(RebuildReply *self);

// These two are about the latest rebuild, and the caller frees what they return: a digest of all that other projects
// can see, and the first error (or an empty string, if the assembly was written).
char *adapter_surface(Adapter *self, GError **error);
char *adapter_write(Adapter *self, const char *path, GError **error);

// The file in which woven generators look for their switches.
const char *adapter_switches_path(const Adapter *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RebuildReply, rebuild_reply_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Adapter, adapter_free)
