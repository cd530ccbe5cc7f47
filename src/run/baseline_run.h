// Takes a suite's baseline. A suite that fails is run again, to tell flaky tests from those that always fail.
#pragma once

#include "run/baseline.h"

typedef struct {
    gboolean in_parallel;
    gboolean skips_failing; // or else a test that always fails is an error
} BaselineOptions;

// A suite without tests gives an empty baseline.
Baseline *baseline_run(const Rig *rig, const BaselineOptions *options, GError **error);
