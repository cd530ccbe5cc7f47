// How one mutant is kept from the next.
#pragma once

typedef enum {
    ISOLATION_CLONE,   // a clone of a snapshot
    ISOLATION_WARM,    // a lasting process that checks itself, and a new one wherever that leaves doubt
    ISOLATION_PROCESS, // a new process
} Isolation;
