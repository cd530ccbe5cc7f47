// The two passes of a scan over a job's projects.
#pragma once

#include "cli/job.h"
#include "scan/manifest.h"
#include "scan/subject.h"

// A test project after the first pass.
typedef struct {
    CallGraph *graph;
    Subject *subject;
    Manifest *manifest;
} ScannedTests;

// Adds weighed notices, unless `notices` is NULL.
ScannedTests *scanned_tests_new(Job *job, const Project *tests, GPtrArray *notices, GError **error);
void scanned_tests_free(ScannedTests *self);

// All projects under test in one graph, so that a call from one to another is followed.
typedef struct {
    CallGraph *graph;
    GPtrArray *subjects;
} ScannedCode;

typedef enum { SCAN_OUTLINES, SCAN_TREES_TOO } ScanDepth;

ScannedCode *scanned_code_new(Job *job, ScanDepth depth, GError **error);
void scanned_code_free(ScannedCode *self);

// The manifest that a build would write: that of the project's first framework, if that was built.
Manifest *manifest_of_build(Job *job, const ScannedTests *scanned, GError **error);

// Saves it, and says so.
gboolean manifest_deliver(Job *job, Manifest *manifest, const Project *tests, const char *path, GError **error);

// The file for what a run of these tests executed. The caller frees it.
char *recorded_manifest_path(const Project *tests);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScannedTests, scanned_tests_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScannedCode, scanned_code_free)
