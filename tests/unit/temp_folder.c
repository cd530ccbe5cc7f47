// Makes and deletes a test's folder.
#include "temp_folder.h"

#include <ftw.h>
#include <glib.h>
#include <stdio.h>

enum { MOST_OPEN_FOLDERS = 16 };

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status, G_GNUC_UNUSED int kind,
                        G_GNUC_UNUSED struct FTW *place) {
    return remove(path);
}

int temp_folder_set_up(void **state) {
    *state = g_dir_make_tmp("allele-test-XXXXXX", NULL);
    return *state ? 0 : -1;
}

int temp_folder_tear_down(void **state) {
    g_autofree char *folder = *state;
    return nftw(folder, remove_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
