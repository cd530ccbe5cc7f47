// Telling which files have changed between two moments.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <string.h>

#include "folder_files.h"
#include "project/stamp.h"
#include "temp_folder.h"

static gboolean is_output(const char *name) {
    return g_str_equal(name, "bin");
}

// The name of the one file that has changed, "" for none, or NULL if files have come or gone.
static void assert_change(const char *folder, const char *name, const char *expected) {
    g_autofree char *awaited = g_build_filename(folder, "bin/awaited", NULL);
    g_autoptr(Stamp) before = stamp_new();
    g_autoptr(Stamp) after = stamp_new();
    stamp_add_tree(before, folder, is_output);
    stamp_add_file(before, awaited);
    folder_put(folder, name, "longer");
    stamp_add_tree(after, folder, is_output);
    stamp_add_file(after, awaited);
    g_autoptr(GPtrArray) changed = stamp_changes(after, before);
    assert_int_equal(changed ? (int)changed->len : -1, expected ? *expected != '\0' : -1);
    assert_true(!changed || changed->len == 0 || g_str_has_suffix(changed->pdata[0], expected));
}

static void tells_edits_from_new_files(void **state) {
    folder_put(*state, "src/deep/A.cs", "a");
    folder_put(*state, "src/B.cs", "b");
    assert_change(*state, "src/deep/A.cs", "/A.cs");
    assert_change(*state, "src/C.cs", NULL);
    assert_change(*state, "src/bin/A.dll", "");
    assert_change(*state, "src/.B.cs.swp", "");
    assert_change(*state, "bin/awaited", NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST_IN_FOLDER(tells_edits_from_new_files)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
