#include "folder_files.h"

#include <glib.h>

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>
#include <stdio.h>

void folder_put(const char *folder, const char *name, const char *text) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    assert_int_equal(g_mkdir_with_parents(parent, 0700), 0);
    // With these flags, GLib 2.74 keeps the tail of a longer file.
    (void)remove(path);
    assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0700, NULL));
}

void folder_assert_holds(const char *folder, const char *name, const char *text) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *held = NULL;
    g_file_get_contents(path, &held, NULL, NULL);
    if (g_strcmp0(held, text) != 0)
        fail_msg("%s holds '%s'", path, held ? held : "(no file)");
}
