// The environment of a test host: the user's set-up, and the detours that take woven code to every copy of the program
// and keep snapshot libraries out of the user's files.
#pragma once

#include "setup/setup.h"

typedef struct {
    const Toolchain *toolchain;
    const Project *tests;
    GHashTable *assemblies; // by file name: the path of each mutated assembly
    const char *folder;     // for files that live as long as the host
    const char *switches;
    const char *output, *temp; // the workspace's
} Surroundings;

// NAME=VALUE entries, in which those of `own` override the user's. The caller frees them.
char **surroundings_variables(const Surroundings *self, const char *const *own, GError **error);
