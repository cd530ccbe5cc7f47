// One run as the store holds it. Reporters read nothing else.
#pragma once

#include <glib.h>

#include "base/status.h"

// Both count from 1. A line ends at '\n'; columns count UTF-16 units, as editors and the report schema do.
typedef struct {
    guint line, column;
} Position;

typedef struct {
    const char *path;   // relative to the project root, with '/'
    const char *source; // UTF-8, without a byte order mark
} ResultFile;

typedef struct {
    const char *name;
    const char *path; // relative to the project root: the test's source file, or else its project file
    guint line;       // 0 if unknown
} ResultTest;

enum { NO_TEST = -1 };

typedef struct {
    const char *id; // survives edits elsewhere
    guint file;     // index into Results.files
    guint start_byte, end_byte;
    Position start, end;     // the end is exclusive
    const char *operator_id; // "relational"
    const char *name;        // "Equality mutation"
    const char *change;      // one short line: ">= => >"
    const char *replacement; // pasted over the span, it gives the program that was tested
    Status status;
    const char *reason;        // may be NULL
    gboolean carries_state;    // its site's work outlives one test: "static" in the report schema
    gint killer;               // index into Results.tests, or NO_TEST
    const guint32 *covered_by; // ascending indexes into Results.tests
    guint covered_by_count;
    const guint32 *killed_by; // likewise; every test that kills it, known only with --disable-bail
    guint killed_by_count;
    const char *body_of; // the method whose whole body it removes, or NULL
} ResultMutant;

// Those that are known.
static inline const guint32 *result_killers(const ResultMutant *self, guint *count) {
    *count = self->killed_by_count > 0 ? self->killed_by_count : self->killer != NO_TEST;
    return self->killed_by_count > 0 ? self->killed_by : (const guint32 *)&self->killer;
}

// The index counts from 1. Both are 0 for a whole run.
typedef struct {
    guint index, count;
} ShardPlace;

enum { SHARD_MARK_VERSION = 1 };

// The shards of one run have the same count and digests.
typedef struct {
    ShardPlace place;
    const char *sources, *settings, *mutants;
} ShardMark;

typedef struct {
    const char *project_root; // absolute
    const ResultFile *files;
    const ResultTest *tests;
    const ResultMutant *mutants; // in the order added, which is by file path, then position
    guint file_count, test_count, mutant_count;
    const ShardMark *shard; // NULL for a whole run; the store does not keep it
} Results;
