// Reads /proc without malloc: the numbered entries of a folder, and the state of this process's threads.
#pragma once

#include "snapshot/text.h"

#include <stdbool.h>
#include <sys/types.h>

// The entries of a folder such as /proc/self/task or /proc/self/fd.
typedef struct {
    int folder;
    size_t position, length;
    _Alignas(8) char buffer[2048];
} Listing;

bool listing_open(Listing *self, const char *path);
void listing_close(Listing *self);

// The next number, or -1 at the end.
int listing_next(Listing *self);

typedef enum { TASK_ASLEEP, TASK_BUSY, TASK_ENDED } TaskState;

// Also sets `name`, unless the thread has ended.
TaskState task_state(pid_t id, Text *name);

// How many threads are alive besides the caller, or -1. Unlike a listing, this misses none while others come and go.
int task_count_others(void);
