// The first pass: what each test of a project touches outside that project.
#pragma once

#include "scan/manifest.h"
#include "scan/subject.h"

// The graph must hold this subject alone, and be closed. Adds a notice for each test that touches no code under test.
Manifest *surface_find(Subject *subject, const CallGraph *graph, GPtrArray *notices, GError **error);
