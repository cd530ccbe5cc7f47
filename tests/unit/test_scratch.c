// Tests scratch folders, with TMPDIR set to a folder of the test's own.
#include "base/error.h"
#include "platform/files.h"
#include "workspace/scratch.h"

#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

static int set_up(void **state) {
    g_autofree char *temp = g_dir_make_tmp("scratch-test-XXXXXX", NULL);
    *state = files_resolve(temp);
    return !g_setenv("TMPDIR", *state, TRUE);
}

static int tear_down(void **state) {
    g_autofree char *temp = *state;
    return !files_remove(temp, NULL);
}

static guint count_entries(const char *folder) {
    g_autoptr(GPtrArray) names = files_list(folder, NULL);
    assert_non_null(names);
    return names->len;
}

static char *make_folder_with_file(const char *parent, const char *name) {
    char *folder = g_build_filename(parent, name, NULL);
    g_autofree char *file = g_build_filename(folder, "file", NULL);
    assert_true(files_make_folder(folder, NULL));
    assert_true(files_make_empty(file, FILE_REGULAR, NULL));
    return folder;
}

static void kill_a_run(void) {
    pid_t run = fork();
    if (run == 0) {
        Scratch *scratch = scratch_new(NULL);
        g_autofree char *work = make_folder_with_file(scratch_path(scratch), "work");
        files_set_mode(work, 0, NULL);
        raise(SIGKILL);
    }
    int status = 0;
    assert_int_equal(waitpid(run, &status, 0), run);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
}

static void folder_is_private_and_has_a_short_name(void **state) {
    g_autoptr(Scratch) scratch = scratch_new(NULL);
    g_autofree char *pattern = g_build_filename(*state, "allele-??????", NULL);
    assert_true(g_pattern_match_simple(pattern, scratch_path(scratch)));
    assert_int_equal(files_inspect(scratch_path(scratch)).mode, 0700);
}

static void free_deletes_the_folder_but_follows_no_link(void **state) {
    g_autofree char *kept = make_folder_with_file(*state, "kept");
    Scratch *scratch = scratch_new(NULL);
    g_autofree char *link = g_build_filename(scratch_path(scratch), "link", NULL);
    assert_true(files_make_link(link, kept, NULL));
    scratch_free(scratch);
    assert_int_equal(count_entries(*state), 1);
    assert_int_equal(count_entries(kept), 1);
}

static void killed_runs_are_swept_and_living_ones_are_not(void **state) {
    g_autoptr(Scratch) living = scratch_new(NULL);
    kill_a_run();
    assert_int_equal(count_entries(*state), 2);
    scratch_free(scratch_new(NULL));
    assert_int_equal(count_entries(*state), 1);
    assert_int_equal(files_inspect(scratch_path(living)).kind, FILE_FOLDER);
}

static void look_alikes_are_not_swept(void **state) {
    g_autofree char *users = make_folder_with_file(*state, "allele-output");
    kill_a_run();
    // A dead run's folder that the user has kept under another name, and a link to it.
    g_autofree char *kept = g_build_filename(*state, "kept", NULL);
    g_autoptr(GPtrArray) names = files_list(*state, NULL);
    g_autofree char *dead = g_build_filename(*state, names->pdata[g_str_equal(names->pdata[0], "allele-output")], NULL);
    assert_int_equal(rename(dead, kept), 0);
    assert_true(files_make_link(dead, kept, NULL));

    scratch_free(scratch_new(NULL));
    assert_int_equal(count_entries(users), 1);
    assert_int_equal(count_entries(kept), 2);
}

static void missing_temp_folder_is_named(void **state) {
    g_autofree char *missing = g_build_filename(*state, "missing", NULL);
    g_setenv("TMPDIR", missing, TRUE);
    g_autoptr(GError) error = NULL;
    assert_null(scratch_new(&error));
    assert_int_equal(error_exit_code(error), EXIT_FAULT);
    assert_non_null(strstr(error->message, missing));
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(folder_is_private_and_has_a_short_name),
        TEST(free_deletes_the_folder_but_follows_no_link),
        TEST(killed_runs_are_swept_and_living_ones_are_not),
        TEST(look_alikes_are_not_swept),
        TEST(missing_temp_folder_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
