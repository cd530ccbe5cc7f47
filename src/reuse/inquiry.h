// What the facts of a suite are gathered from, and the gatherers. Each adds to the basis in an order of its own that
// is the same in every run.
#pragma once

#include "assembly/contents.h"
#include "host/station.h"
#include "reuse/basis.h"
#include "reuse/file_digests.h"
#include "reuse/namesakes.h"
#include "run/baseline.h"

// What all the suites of a run share.
typedef struct {
    FileDigests *files;
    const GPtrArray *built; // every Project of the build
    const char *root;       // of the plan
    char *reports;          // the absolute folder that reports are written to
    char *choices;          // the options that may change a verdict, as text
    gboolean *is_probe;     // by site
    Digest build_stamp;     // of the built projects, as the build left them
    const Results *results; // with the sources of the mutants
} Premises;

typedef struct {
    const Premises *premises;
    const Rig *rig;
    const Baseline *baseline;
    const GPtrArray *projects;       // all that go into the suite's build
    const GPtrArray *assembly_names; // theirs
    Basis *basis;
    Namesakes *namesakes;
} Inquiry;

// NULL if `path` is, or if that is no assembly.
Contents *inquiry_read_assembly(const Inquiry *self, const char *path);

// allele itself, the SDK and runtimes, and the settings.
void inquire_into_tools(const Inquiry *self);

// The sources, the output folder, and the other files of the repository.
void inquire_into_files(const Inquiry *self);

// The compiled projects, and the tests. Notes the fact of each probe's site, and of each test.
void inquire_into_code(const Inquiry *self, gint *site_facts, gint *test_facts);
