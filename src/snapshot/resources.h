// Finds what clones would share with each other, so that one could change what the next one sees.
#pragma once

#include "snapshot/text.h"

#include <limits.h>
#include <stdbool.h>
#include <sys/stat.h>

// The files that are shared on purpose: the standard streams, the channel and the file of switches.
typedef struct {
    struct stat files[5];
    int file_count;
    const struct stat *switches; // NULL if there is no such file
    char switches_path[PATH_MAX];
} Resources;

// Comes before any thread is parked.
void resources_init(Resources *self, int channel);

// Fails, naming it, if the process has any other socket, writable file or writable shared mapping, or a child process.
// Sees to it that a clone gets every other mapping.
bool resources_check(const Resources *self, Text *reason);
