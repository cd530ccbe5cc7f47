// What ties a glibc thread to its kernel thread. A clone has new kernel threads, and must tie each of them again.
//
// The signal mask, the alternate signal stack and the registers are not here: the return from a signal handler restores
// them, and fork() keeps those of the calling thread.
#pragma once

#include "snapshot/text.h"

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    char *thread_pointer;
    pid_t *cached_id;       // glibc's copy of the kernel's thread id
    pid_t *cleared_at_exit; // the word that pthread_join waits on
    void *robust_list;
    size_t robust_list_size;
    char name[16];
} Identity;

// Learns how this libc lays out a thread. It uses the dynamic linker, so it comes before any thread is parked.
bool identity_prepare(Text *reason);

// Both act on the calling thread and are safe in a signal handler.
void identity_save(Identity *self);
void identity_assume(const Identity *self);
