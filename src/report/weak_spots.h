// What the verdicts say of whole methods and whole tests.
#pragma once

#include "store/results.h"

typedef struct {
    const ResultMutant *removal; // of the whole body
    gboolean is_proved; // that mutant survived. Otherwise it was not tried, and the tests catch no other there.
} HollowMethod;

// An array of HollowMethods: those that tests run without noticing what they do.
GArray *weak_spots_hollow_methods(const Results *results);

typedef struct {
    const ResultTest *test;
    guint reached; // mutants
} IdleTest;

// An array of IdleTests: those that kill nothing. NULL unless every killer of every mutant is known.
GArray *weak_spots_idle_tests(const Results *results);
