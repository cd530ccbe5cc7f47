// Tests the detour library under the shell and the usual commands.
#include "detour/rules.h"
#include "folder_files.h"
#include "platform/process.h"
#include "setup/detours.h"
#include "temp_folder.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

// A process that has read this counts as a .NET program.
#define RUNTIME "System.Private.CoreLib.dll"

// The script runs in the folder, and its output goes to the file "log" there.
static void run_script(const char *folder, Detours *detours, const char *script) {
    g_autofree char *own = process_own_folder();
    g_autofree char *assets = g_canonicalize_filename("../../lib", own);
    g_autofree char *log = g_build_filename(folder, "log", NULL);
    g_autoptr(GPtrArray) variables = g_ptr_array_new_with_free_func(g_free);
    assert_true(detours_apply(detours, &(Toolchain){.assets = assets}, folder, variables, NULL));
    g_ptr_array_add(variables, NULL);
    ProcessId shell = process_start(&(ProcessOptions){.arguments = (const char *[]){"/bin/sh", "-ec", script, NULL},
                                                      .folder = folder,
                                                      .settings = (const char **)variables->pdata,
                                                      .log = log},
                                    NULL);
    assert_true(shell && process_finish(shell));
}

static Detours *swap_in(const char *folder) {
    g_autofree char *original = g_build_filename(folder, "bin/A.dll", NULL);
    g_autofree char *woven = g_build_filename(folder, "woven", NULL);
    folder_put(folder, "bin/A.dll", "plain ");
    folder_put(folder, RUNTIME, "");
    folder_put(folder, "woven", "woven ");
    Detours *detours = g_string_new(NULL);
    detours_add(detours, RULE_SWAP, original, woven);
    return detours;
}

static void only_true_copies_are_swapped(void **state) {
    g_autoptr(GString) detours = swap_in(*state);
    folder_put(*state, "plugins/A.dll", "plain ");
    folder_put(*state, "old/A.dll", "older ");
    folder_put(*state, "B.dll", "plain ");
    run_script(*state, detours, "cat " RUNTIME " bin/A.dll plugins/A.dll old/A.dll B.dll");
    folder_assert_holds(*state, "log", "woven woven older plain ");
}

static void builds_and_commands_read_the_original(void **state) {
    g_autoptr(GString) detours = swap_in(*state);
    folder_put(*state, "Microsoft.Build.dll", "");
    run_script(*state, detours, "cat " RUNTIME " Microsoft.Build.dll bin/A.dll; cat bin/A.dll");
    folder_assert_holds(*state, "log", "plain plain ");
}

static void a_cleared_environment_keeps_the_rules_and_looks_clear(void **state) {
    g_autoptr(GString) detours = swap_in(*state);
    run_script(*state, detours,
               "env -i A=1 /usr/bin/env; env -i /usr/bin/env /bin/sh -c '/bin/cat " RUNTIME " bin/A.dll'");
    folder_assert_holds(*state, "log", "A=1\nwoven ");
}

static void changes_are_seen_but_never_reach_the_real_files(void **state) {
    g_autofree char *shadow = g_build_filename(*state, "shadow", NULL);
    g_autofree char *spared = g_build_filename(*state, "spared", NULL);
    g_autoptr(GString) detours = g_string_new(NULL);
    detours_add(detours, RULE_SHADOW, ".kept", shadow);
    detours_add(detours, RULE_SPARE, spared, "");
    folder_put(*state, "a.kept", "old ");
    folder_put(*state, "b.kept", "old ");
    run_script(*state, detours,
               "printf 'more ' >>a.kept; cat ./a.kept; unlink b.kept; test ! -e b.kept; "
               "mkdir c.kept; printf 'new ' >c.kept/d; mv c.kept/d b.kept; cat c.kept/../b.kept; "
               "printf real >spared.kept; printf real >other");
    folder_assert_holds(*state, "log", "old more new ");
    folder_assert_holds(*state, "a.kept", "old ");
    folder_assert_holds(*state, "b.kept", "old ");
    folder_assert_holds(*state, "c.kept/d", NULL);
    folder_assert_holds(*state, "spared.kept", "real");
    folder_assert_holds(*state, "other", "real");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(only_true_copies_are_swapped),
        TEST_IN_FOLDER(builds_and_commands_read_the_original),
        TEST_IN_FOLDER(a_cleared_environment_keeps_the_rules_and_looks_clear),
        TEST_IN_FOLDER(changes_are_seen_but_never_reach_the_real_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
