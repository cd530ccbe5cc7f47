// Failures travel as a GError whose code is the exit code, and whose message names the cause and what to try.
#pragma once

#include <glib.h>

// Code 2 means the same in Stryker.NET.
#define EXIT_CODES(X)                                                                                                  \
    X(EXIT_OK, 0, "The run finished, with or without survivors.")                                                      \
    X(EXIT_FAULT, 1, "allele or the system failed, for example on a full disk.")                                       \
    X(EXIT_LOW_SCORE, 2, "The score is below --break-at.")                                                             \
    X(EXIT_USAGE, 3, "The command line is wrong, or a settings file or test filter is.")                               \
    X(EXIT_NO_SDK, 4, "No usable .NET SDK or runtime was found.")                                                      \
    X(EXIT_NO_PROJECT, 5, "There is no project to work on, or there are several candidates.")                          \
    X(EXIT_BUILD_FAILED, 6, "The project does not build.")                                                             \
    X(EXIT_NO_TESTS, 7, "No test was found.")                                                                          \
    X(EXIT_TESTS_FAILED, 8, "A test fails with no mutant on.")                                                         \
    X(EXIT_NO_MUTANTS, 9, "There is nothing to mutate, or the filters leave no mutant.")                               \
    X(EXIT_WRONG_VERDICT, 10, "--verify found a verdict that 'dotnet test' contradicts.")                              \
    X(EXIT_NOT_STORED, 11, "The store has no such run or mutant, or the mutant's file has changed.")                   \
    X(EXIT_SCAN_FAILED, 12, "The scan reports an error, or --check-manifest finds a manifest stale.")                  \
    X(EXIT_TIME_CAP, 124, "A scope of a pull request took longer than its timeoutMinutes.")                            \
    X(EXIT_INTERRUPTED, 130, "The run was interrupted; the next one carries on.")

typedef enum {
#define X(name, code, meaning) name = (code),
    EXIT_CODES(X)
#undef X
} ExitCode;

#define ALLELE_ERROR (g_quark_from_static_string("allele"))

// Sets `error` and returns FALSE, so that a caller can write `return fail(...)`.
gboolean fail(GError **error, ExitCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Errors from other domains count as EXIT_FAULT.
ExitCode error_exit_code(const GError *error);
