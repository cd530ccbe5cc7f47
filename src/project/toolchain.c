#include "project/toolchain.h"

#include "base/error.h"
#include "platform/dotnet.h"
#include "platform/process.h"

enum { OLDEST_SDK = 8 };

static gboolean find_sdk(Toolchain *self, const char *folder, GError **error) {
    self->dotnet = dotnet_find_program();
    if (!self->dotnet)
        return fail(error, EXIT_NO_SDK, "There is no 'dotnet' on PATH. Install the .NET SDK, version %d or later.",
                    OLDEST_SDK);
    self->sdk = dotnet_resolve_sdk(self->dotnet, folder);
    if (!self->sdk)
        return fail(error, EXIT_NO_SDK,
                    "%s has no .NET SDK for %s. Install one, or the version that global.json asks for; "
                    "'dotnet --info' shows both.",
                    self->dotnet, folder);
    g_autofree char *version = g_path_get_basename(self->sdk);
    if (g_ascii_strtoull(version, NULL, 10) < OLDEST_SDK)
        return fail(error, EXIT_NO_SDK,
                    "This folder uses .NET SDK %s. Install version %d or later, and allow it in "
                    "global.json.",
                    version, OLDEST_SDK);
    return TRUE;
}

char *toolchain_assets_folder(void) {
    g_autofree char *own_folder = process_own_folder();
    return g_build_filename(own_folder, "lib", NULL);
}

Toolchain *toolchain_find(const char *folder, GError **error) {
    g_autoptr(Toolchain) self = g_new0(Toolchain, 1);
    self->assets = toolchain_assets_folder();
    return find_sdk(self, folder, error) ? g_steal_pointer(&self) : NULL;
}

void toolchain_free(Toolchain *self) {
    g_free(self->dotnet);
    g_free(self->sdk);
    g_free(self->assets);
    g_free(self);
}

char *toolchain_asset(const Toolchain *self, const char *name) {
    return g_build_filename(self->assets, name, NULL);
}

char *toolchain_read_asset(const Toolchain *self, const char *name, GError **error) {
    g_autofree char *path = toolchain_asset(self, name);
    char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        fail(error, EXIT_FAULT, "Cannot read %s. Keep the 'lib' folder beside the allele program.", path);
    return text;
}
