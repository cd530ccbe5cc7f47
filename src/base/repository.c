#include "base/repository.h"

#include <glib.h>
#include <string.h>

char *repository_around(const char *folder) {
    g_autofree char *outer = g_strdup(folder);
    for (char *slash = outer + strlen(outer); slash && slash > outer; slash = strrchr(outer, '/')) {
        *slash = '\0';
        g_autofree char *git = g_build_filename(outer, ".git", NULL);
        if (g_file_test(git, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&outer);
    }
    return g_strdup(folder);
}
