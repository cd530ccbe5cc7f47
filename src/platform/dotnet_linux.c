// Asks hostfxr, the library that the `dotnet` program itself asks.
#include "platform/dotnet.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

typedef void (*ResultCallback)(int key, const char *value);
typedef int (*ResolveSdk)(const char *dotnet_folder, const char *working_folder, int flags, ResultCallback result);
typedef void *(*SetErrorWriter)(void (*write)(const char *message));

// The callback takes no argument of ours.
static _Thread_local char *resolved_sdk;

static void take_result(int key, const char *value) {
    enum { RESOLVED_SDK_DIR = 0 };
    if (key == RESOLVED_SDK_DIR)
        resolved_sdk = g_strdup(value);
}

static void drop_message(const char *message) {
    (void)message;
}

char *dotnet_find_program(void) {
    g_autofree char *found = g_find_program_in_path("dotnet");
    return found ? realpath(found, NULL) : NULL;
}

static char *newest_hostfxr(const char *dotnet_folder) {
    g_autofree char *versions = g_build_filename(dotnet_folder, "host", "fxr", NULL);
    g_autoptr(GDir) folder = g_dir_open(versions, 0, NULL);
    g_autofree char *newest = g_strdup("");
    for (const char *version; folder && (version = g_dir_read_name(folder));) {
        if (strverscmp(version, newest) > 0) {
            g_free(newest);
            newest = g_strdup(version);
        }
    }
    return g_build_filename(versions, newest, "libhostfxr.so", NULL);
}

char *dotnet_resolve_sdk(const char *program, const char *folder) {
    g_autofree char *dotnet_folder = g_path_get_dirname(program);
    g_autofree char *path = newest_hostfxr(dotnet_folder);
    void *hostfxr = dlopen(path, RTLD_NOW);
    ResolveSdk resolve = hostfxr ? (ResolveSdk)dlsym(hostfxr, "hostfxr_resolve_sdk2") : NULL;
    SetErrorWriter set_error_writer = hostfxr ? (SetErrorWriter)dlsym(hostfxr, "hostfxr_set_error_writer") : NULL;
    if (resolve && set_error_writer) {
        set_error_writer(drop_message);
        resolve(dotnet_folder, folder, 0, take_result);
    }
    return g_steal_pointer(&resolved_sdk);
}
