// A digest of what a run's verdicts depend on. An interrupted run is carried on only if this is the same.
#pragma once

#include "mutate/catalog.h"
#include "run/baseline.h"

void inputs_add_text(GChecksum *sum, const char *text);

// The sources and the mutants, and allele itself.
void inputs_add_catalog(GChecksum *sum, Catalog *catalog);

// The SDK, the files of the tests' output folder, and which tests run.
void inputs_add_suite(GChecksum *sum, const Rig *rig, const Baseline *baseline);
