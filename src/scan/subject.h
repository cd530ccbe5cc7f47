// A project under a scan, as a compiler sees it: the adapter's, or the one that hosts the analyzer. The other side is
// dotnet/Allele.FlatTree/Subject.cs.
#pragma once

#include "scan/closure.h"
#include "scan/outline.h"
#include "scan/settings.h"

typedef struct {
    Adapter *adapter;
    const Project *project;
    ScanSettings settings;
    GPtrArray *sources; // generated ones too
    GPtrArray *regions; // for each source, a GArray of Regions
    guint focus;        // the only source to report on, or NO_SOURCE for all
} Subject;

typedef enum { SUBJECT_CODE, SUBJECT_TESTS } SubjectRole;

// Adds the project that is open in the adapter to the graph. Only that of tests has attributes.
Subject *subject_new(Adapter *adapter, const Project *project, SubjectRole role, CallGraph *graph, GError **error);
void subject_free(Subject *self);

// Opens the project in the adapter again, after another.
gboolean subject_resume(Subject *self, GError **error);

// Whether diagnostics belong in the file: it has the focus, and a person wrote it.
gboolean subject_reports_on(const Subject *self, const Source *source);

// Gives a tree to each source that it reports on.
gboolean subject_read(Subject *self, GError **error);

// The same for only the members that can get a warning. The others are stubs, or their source has no tree.
gboolean subject_read_gaps(Subject *self, const Closure *closure, GError **error);

// Gives each notice its position, and the severity that the project's options and suppressions leave it.
gboolean subject_weigh(Subject *self, const GPtrArray *notices, GError **error);

// Writes notices into the request that has been begun.
void notices_put(const GPtrArray *notices, Wire *wire);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Subject, subject_free)
