// What became of a mutant. The names are those of the mutation-testing-elements schema.
#pragma once

#define MUTANT_STATUSES(X)                                                                                             \
    X(STATUS_PENDING, "Pending")                                                                                       \
    X(STATUS_KILLED, "Killed")                                                                                         \
    X(STATUS_TIMEOUT, "Timeout")                                                                                       \
    X(STATUS_SURVIVED, "Survived")                                                                                     \
    X(STATUS_NO_COVERAGE, "NoCoverage")                                                                                \
    X(STATUS_COMPILE_ERROR, "CompileError")                                                                            \
    X(STATUS_RUNTIME_ERROR, "RuntimeError")                                                                            \
    X(STATUS_IGNORED, "Ignored")

typedef enum {
#define X(name, text) name,
    MUTANT_STATUSES(X)
#undef X
        STATUS_COUNT
} Status;

const char *status_name(Status status);

// STATUS_COUNT if there is none of that name, which may be NULL.
Status status_named(const char *name);
