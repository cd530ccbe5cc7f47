// The programs and files that a run works with: the user's .NET SDK, and what is installed beside allele.
#pragma once

#include <glib.h>

// Variables for MSBuild and Roslyn. Both are precompiled, so to compile a method again pays only after thousands of
// calls.
#define TOOLCHAIN_QUICK_START                                                                                          \
    "DOTNET_EnableWriteXorExecute=0", "DOTNET_GCgen0size=0x4000000", "DOTNET_TC_CallCountThreshold=0x2000",            \
        "DOTNET_TieredPGO=0"

typedef struct {
    char *dotnet; // the program
    char *sdk;    // the folder of the SDK that a build would use
    char *assets;
} Toolchain;

Toolchain *toolchain_find(const char *folder, GError **error);
void toolchain_free(Toolchain *self);

// It needs no SDK. The caller frees it.
char *toolchain_assets_folder(void);

// The caller frees both.
char *toolchain_asset(const Toolchain *self, const char *name);
char *toolchain_read_asset(const Toolchain *self, const char *name, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Toolchain, toolchain_free)
