// A confined shell: what the monitor logs, and what it and the kernel each refuse.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib/gstdio.h>

#include "host/write_log.h"
#include "platform/fence.h"
#include "platform/files.h"
#include "platform/process.h"
#include "temp_folder.h"

// Runs in `root`, with `root`/station as its own folder.
static Writes *run_shell(const char *root, const char *script, const GPtrArray *writable) {
    g_autofree char *station = g_build_filename(root, "station", NULL);
    g_autofree char *own = g_strconcat(MONITOR_FOLDER "=", station, NULL);
    g_mkdir(station, 0700);
    ProcessId shell =
        process_start(&(ProcessOptions){.arguments = (const char *[]){"/bin/sh", "-c", script, NULL},
                                        .folder = root,
                                        .settings = (const char *[]){own, "LD_PRELOAD=" MONITOR_PATH, NULL},
                                        .writable = writable},
                      NULL);
    assert_int_not_equal(shell, 0);
    process_finish(shell);
    Writes *writes = writes_new();
    writes_take(writes, station);
    return writes;
}

static void assert_writes(const Writes *writes, const char *root, const char *expected) {
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < writes->len; i++)
        g_string_append_printf(all, "%s%s", i ? " " : "", (const char *)writes->pdata[i]);
    g_autofree char *prefix = g_strconcat(root, "/", NULL);
    g_string_replace(all, prefix, "", 0);
    assert_string_equal(all->str, expected);
}

static void assert_holds(const char *root, const char *name, const char *expected) {
    g_autofree char *path = g_build_filename(root, name, NULL);
    g_autofree char *content = NULL;
    assert_int_equal(g_file_get_contents(path, &content, NULL, NULL), expected != NULL);
    if (expected)
        assert_string_equal(content, expected);
}

static void logs_writes_outside_by_their_real_paths(void **state) {
    g_autofree char *root = files_resolve(*state);
    g_autoptr(Writes) writes = run_shell(root,
                                         "mkdir d; echo >d/a; ln -s ../d/a station/link; echo >>station/link; "
                                         "cat d/a >/dev/null; mv d/a d/b; rm d/b; echo >station/own; echo >no/such",
                                         NULL);
    assert_writes(writes, root, "+d +d/a =d/a -d/a +d/b -d/b");
}

static void undoes_only_what_cannot_be_an_older_file(void **state) {
    g_autofree char *root = files_resolve(*state);
    g_ptr_array_unref(run_shell(root, "echo old >settings; echo old >generated", NULL));
    g_autoptr(Writes) of_suite = run_shell(root, "rm generated; echo old >generated", NULL);

    g_autoptr(Writes) moved = run_shell(root, "mv settings backup; rm generated", NULL);
    writes_undo(moved, of_suite);
    assert_holds(root, "backup", "old\n");

    g_autoptr(Writes) created = run_shell(root, "echo new >generated; mkdir d; echo >d/a", NULL);
    writes_undo(created, of_suite);
    assert_holds(root, "generated", "new\n");
    g_autofree char *folder = g_build_filename(root, "d", NULL);
    assert_false(g_file_test(folder, G_FILE_TEST_EXISTS));
}

static void permits_what_the_suite_wrote_and_no_more(void **state) {
    g_autofree char *root = files_resolve(*state);
    g_autofree char *station = g_build_filename(root, "station", NULL);
    g_ptr_array_unref(
        run_shell(root, "mkdir used other; for f in used/log used/old other/old; do echo old >$f; done", NULL));
    g_autoptr(Writes) learnt = run_shell(root, "echo >used/log; echo >used/new; rm used/new", NULL);
    g_autoptr(GPtrArray) writable = writes_permit(learnt, g_get_real_time() * 1000, station, NULL);

    g_autoptr(Writes) writes = run_shell(root,
                                         "echo new >used/log; echo new >used/more; echo new >used/old; "
                                         "rm used/old; mv used/more used/old; echo new >other/old",
                                         writable);
    assert_holds(root, "used/log", "new\n");
    assert_holds(root, "used/more", "new\n");
    assert_holds(root, "used/old", "old\n");
    assert_holds(root, "other/old", "old\n");
    assert_true(g_str_has_suffix(writes_refusal(writes), "/used/old"));

    if (!fence_is_available())
        skip();
    g_autoptr(Writes) fenced = run_shell(root, "env -i sh -c 'rm other/old'; echo >other/new", writable);
    assert_holds(root, "other/old", "old\n");
    assert_holds(root, "other/new", NULL);
    assert_writes(fenced, root, "!other/new");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(logs_writes_outside_by_their_real_paths),
        TEST_IN_FOLDER(undoes_only_what_cannot_be_an_older_file),
        TEST_IN_FOLDER(permits_what_the_suite_wrote_and_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
