// Judges and logs one write. It lives in other programs, in any thread, so it never allocates memory or takes a lock.
#pragma once

#include <limits.h>
#include <stdbool.h>

typedef enum {
    INTENT_OPEN,   // follows a link, and creates the file or changes it
    INTENT_CREATE, // fails if the name exists
    INTENT_UNLINK,
    INTENT_RMDIR,
    INTENT_MOVE_FROM,
    INTENT_MOVE_TO,
} Intent;

typedef struct {
    char record[PATH_MAX + 1]; // as in the log; its path is empty if the write is of no interest
} Write;

// `folder` is as for openat. If the write is refused, errno is set.
bool write_begin(Write *self, Intent intent, int folder, const char *path);

// Takes and returns the call's result, and keeps errno.
int write_end(Write *self, int result);
