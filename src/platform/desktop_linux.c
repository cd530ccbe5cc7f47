#include "platform/desktop.h"

// Remote editors and WSL set BROWSER where there is no desktop.
gboolean desktop_open(const char *target, GError **error) {
    const char *browser = g_getenv("BROWSER");
    g_autofree char *program = browser && *browser ? g_find_program_in_path(browser) : NULL;
    const char *arguments[] = {program ? program : "xdg-open", target, NULL};
    return g_spawn_async(NULL, (char **)arguments, NULL,
                         G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL,
                         NULL, error);
}
