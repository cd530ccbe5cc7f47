// The test set-up of one test project: what `dotnet test` would take from its properties and configuration files.
#pragma once

#include "project/project.h"
#include "project/toolchain.h"
#include "setup/test_filter.h"

// Verify, ApprovalTests and Shouldly all open their diff tool through DiffEngine.
#define NO_DIFF_WINDOW "DiffEngine_Disabled=true"

typedef struct {
    const char *settings; // --settings; may be NULL
    const char *filter;   // --test-case-filter; may be NULL
    const char *folder;   // where `dotnet test` would run
    const char *scratch;
} SetupOptions;

typedef struct Setup {
    gboolean is_platform_command; // global.json gives `dotnet test` the testing platform's command line
    gboolean uses_platform;       // `dotnet test` starts the tests as a program, without VSTest
    GPtrArray *variables;         // NAME=VALUE; a later one overrides an earlier one
    GHashTable *files;            // by name in the output folder: the file that the test host must find there
    TestFilter *filter;           // may be NULL
    char *filter_text;
    GString *summary;                    // differs if anything does that is not in the output folder
    char *given_settings, *given_filter; // the options as `dotnet test` must get them; may be NULL
} Setup;

Setup *setup_new(const Toolchain *toolchain, const Project *tests, const SetupOptions *options, GError **error);
void setup_free(Setup *self);

// Adds copies of the names and paths in `files`.
void setup_add_files(const Setup *self, GHashTable *overlay);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Setup, setup_free)
