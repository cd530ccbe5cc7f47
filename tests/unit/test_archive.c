// Reading earlier runs, and joining one with mutants that were tried again.
#include "base/error.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <string.h>

#include <glib/gstdio.h>

#include "folder_files.h"
#include "store/amendment.h"
#include "store/archive.h"
#include "store/store.h"
#include "temp_folder.h"

#define TESTS(...)                                                                                                     \
    .covered_by = (const guint32[]){__VA_ARGS__}, .covered_by_count = G_N_ELEMENTS(((guint32[]){__VA_ARGS__}))

static const ResultFile files[] = {{"A.cs", "a"}, {"B.cs", "b"}};
static const ResultTest tests[] = {{"Row", "T.cs", 1}, {"Row", "T.cs", 1}, {"Gone", "T.cs", 2}};
static const ResultMutant mutants[] = {
    {"aa1", 0, .status = STATUS_KILLED, .killer = 2, TESTS(1, 2)},
    {"ab2", 1, 1, .status = STATUS_SURVIVED, .killer = NO_TEST},
    {"cc3", 1, 2, .status = STATUS_KILLED, .killer = 1, TESTS(0, 1)},
    {"dd4", 1, 3, .status = STATUS_SURVIVED, .killer = NO_TEST},
    {"ee5", 1, 4, .status = STATUS_TIMEOUT, .killer = NO_TEST},
};

static void store_run(const char *folder, const char *root, guint count) {
    g_autoptr(Store) store = store_open(folder, root, NULL);
    assert_true(store_add_files(store, files, 2, NULL) && store_add_tests(store, tests, 3, NULL) &&
                store_add_mutants(store, mutants, count, NULL));
}

static ExitCode refusal_of(const char *folder, const char *id) {
    g_autoptr(GError) error = NULL;
    assert_null(id ? archive_load_mutant(folder, id, &error) : archive_load_latest(folder, &error));
    return error_exit_code(error);
}

static void finds_one_mutant_in_the_latest_run_that_has_it(void **state) {
    assert_int_equal(refusal_of(*state, NULL), EXIT_NOT_STORED);
    store_run(*state, "/shop", 5);
    store_run(*state, "/shop", 2);
    store_run(*state, "/shop", 0);
    g_autoptr(LoadedRun) latest = archive_load_latest(*state, NULL);
    assert_int_equal(loaded_run_results(latest)->mutant_count, 2);

    g_autoptr(LoadedRun) one = archive_load_mutant(*state, "CC", NULL);
    const Results *results = loaded_run_results(one);
    assert_int_equal(results->mutant_count, 1);
    assert_string_equal(results->mutants->id, "cc3");
    assert_string_equal(results->files[0].source, "");
    assert_string_equal(results->files[1].source, "b");
    assert_int_equal(refusal_of(*state, "a"), EXIT_USAGE);
    assert_int_equal(refusal_of(*state, "%"), EXIT_NOT_STORED);
}

static void refuses_a_damaged_store_and_leaves_it(void **state) {
    folder_put(*state, "results.db", "This is not a database.");
    assert_int_equal(refusal_of(*state, "aa1"), EXIT_FAULT);
    folder_assert_holds(*state, "results.db", "This is not a database.");
}

static void follows_a_moved_project(void **state) {
    g_autofree char *old = g_build_filename(*state, "old", NULL), *new = g_build_filename(*state, "new", NULL);
    g_autofree char *then = g_build_filename(old, "tests/.allele", NULL),
                    *now = g_build_filename(new, "tests/.allele", NULL);
    store_run(then, old, 1);
    assert_int_equal(g_rename(old, new), 0);
    g_autoptr(LoadedRun) run = archive_load_latest(now, NULL);
    assert_string_equal(loaded_run_results(run)->project_root, new);
}

static void keeps_other_verdicts_through_edits(G_GNUC_UNUSED void **state) {
    const ResultFile edited = {"src/B.cs", "changed"};
    const ResultTest new_tests[] = {{"New", "src/T.cs", 1}, {"Row", "src/T.cs", 2}, {"Row", "src/T.cs", 2}};
    const ResultMutant found[] = {{"ab2", 0, .start_byte = 11},
                                  {"ff6", 0, .start_byte = 12},
                                  {"cc3", 0, .start_byte = 13},
                                  {"dd4", 0, .start_byte = 14}};
    const ResultMutant retried[] = {{"ab2", 0, 11, .status = STATUS_KILLED}, {"dd4", 0, 14, .status = STATUS_PENDING}};
    g_autoptr(Amendment) amendment = amendment_new(&(Results){"/shop/src", files, tests, mutants, 2, 3, 5, NULL},
                                                   &(Results){.mutants = found, .mutant_count = 4},
                                                   &(Results){"/shop", &edited, new_tests, retried, 1, 3, 2, NULL});
    const Results *results = amendment_results(amendment);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < results->mutant_count; i++) {
        const ResultMutant *mutant = &results->mutants[i];
        g_string_append_printf(text, "%s %s@%u %s %d", mutant->id, results->files[mutant->file].path,
                               mutant->start_byte, status_name(mutant->status), mutant->killer);
        for (guint j = 0; j < mutant->covered_by_count; j++)
            g_string_append_printf(text, " %s%u", results->tests[mutant->covered_by[j]].name, mutant->covered_by[j]);
        g_string_append_c(text, '\n');
    }
    assert_string_equal(text->str, "aa1 src/A.cs@0 Killed 3 Row2 Gone3\n"
                                   "ab2 src/B.cs@11 Killed 0\n"
                                   "cc3 src/B.cs@13 Killed 2 Row1 Row2\n"
                                   "dd4 src/B.cs@14 Survived -1\n");
}

int main(void) {
    const struct CMUnitTest cases[] = {
        TEST_IN_FOLDER(finds_one_mutant_in_the_latest_run_that_has_it),
        TEST_IN_FOLDER(refuses_a_damaged_store_and_leaves_it),
        TEST_IN_FOLDER(follows_a_moved_project),
        cmocka_unit_test(keeps_other_verdicts_through_edits),
    };
    return cmocka_run_group_tests(cases, NULL, NULL);
}
