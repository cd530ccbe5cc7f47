// Makes and deletes a test's folder.
#include "temp_folder.h"

#include "platform/files.h"

int temp_folder_set_up(void **state) {
    *state = g_dir_make_tmp("allele-test-XXXXXX", NULL);
    return *state ? 0 : -1;
}

int temp_folder_tear_down(void **state) {
    g_autofree char *folder = *state;
    return files_remove(folder, NULL) ? 0 : -1;
}
