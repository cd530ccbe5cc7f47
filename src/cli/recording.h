// `allele run --write-manifest`: one pass of each suite over code with probes and no mutants.
#pragma once

#include "cli/job.h"

// Writes each suite's manifest, and beside it what the suite executed beyond that.
gboolean recording_write_manifests(Job *job, GError **error);
