// The result store: what goes in comes out, whatever else happens in its folder.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>

#include "store/database.h"
#include "store/index_set.h"
#include "store/store.h"
#include "temp_folder.h"

enum { TESTS = 1000, MUTANTS = 400, THREADS = 4 };

static const ResultMutant pending = {
    .id = "a1",
    .start_byte = 2,
    .end_byte = 7,
    .start = {3, 4},
    .end = {5, 6},
    .operator_id = "arithmetic",
    .name = "Arithmetic mutation",
    .change = "+ => -",
    .replacement = "é - b",
    .killer = NO_TEST,
};

static Store *filled_store(const char *folder, const char *root) {
    Store *store = store_open(folder, root, NULL);
    assert_non_null(store);
    ResultTest tests[TESTS];
    for (guint i = 0; i < TESTS; i++)
        tests[i] = (ResultTest){"Adds", "tests/SumTests.cs", i};
    assert_true(store_add_files(store, &(ResultFile){"src/Sum.cs", "é + b"}, 1, NULL));
    assert_true(store_add_tests(store, tests, TESTS, NULL));
    for (guint i = 0; i < MUTANTS; i++)
        assert_true(store_add_mutants(store, &pending, 1, NULL));
    return store;
}

static void set_status(Store *store, guint index, Status status) {
    assert_true(store_set_verdict(store, index, &(ResultMutant){.status = status, .killer = NO_TEST}, NULL));
}

static char *database_path(const char *folder) {
    return g_build_filename(folder, "results.db", NULL);
}

// Returns the first number that the statement gives, or 0.
static int run_sql(const char *folder, const char *sql) {
    g_autofree char *path = database_path(folder);
    g_autoptr(sqlite3) database = NULL;
    assert_int_equal(sqlite3_open(path, &database), SQLITE_OK);
    g_autoptr(sqlite3_stmt) statement = database_prepare(database, sql, NULL);
    assert_non_null(statement);
    return sqlite3_step(statement) == SQLITE_ROW ? sqlite3_column_int(statement, 0) : 0;
}

static guint count_files(const char *folder, const char *pattern) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    guint count = 0;
    for (const char *name = g_dir_read_name(entries); name; name = g_dir_read_name(entries))
        count += g_pattern_match_simple(pattern, name);
    return count;
}

static GBytes *read_database(const char *folder) {
    g_autofree char *path = database_path(folder);
    char *bytes = NULL;
    gsize size = 0;
    assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    return g_bytes_new_take(bytes, size);
}

static void reads_back_every_field(void **state) {
    g_autoptr(Store) store = filled_store(*state, "/shop");
    const guint32 covered_by[] = {0, 1, 2, 200, TESTS - 1};
    ResultMutant verdict = {.status = STATUS_KILLED,
                            .reason = "Expected 3",
                            .carries_state = TRUE,
                            .killer = 200,
                            .covered_by = covered_by,
                            .covered_by_count = G_N_ELEMENTS(covered_by)};
    assert_true(store_set_verdict(store, 1, &verdict, NULL));

    const Results *results = store_load(store, NULL);
    assert_string_equal(results->project_root, "/shop");
    assert_int_equal(results->file_count, 1);
    assert_string_equal(results->files[0].path, "src/Sum.cs");
    assert_string_equal(results->files[0].source, "é + b");
    assert_int_equal(results->test_count, TESTS);
    assert_string_equal(results->tests[7].name, "Adds");
    assert_string_equal(results->tests[7].path, "tests/SumTests.cs");
    assert_int_equal(results->tests[7].line, 7);
    assert_int_equal(results->mutant_count, MUTANTS);
    assert_int_equal(results->mutants[0].status, STATUS_PENDING);
    assert_null(results->mutants[0].reason);

    const ResultMutant *mutant = &results->mutants[1];
    assert_string_equal(mutant->id, pending.id);
    assert_int_equal(mutant->start_byte, pending.start_byte);
    assert_int_equal(mutant->end_byte, pending.end_byte);
    assert_memory_equal(&mutant->start, &pending.start, sizeof(Position));
    assert_memory_equal(&mutant->end, &pending.end, sizeof(Position));
    assert_string_equal(mutant->operator_id, pending.operator_id);
    assert_string_equal(mutant->name, pending.name);
    assert_string_equal(mutant->change, pending.change);
    assert_string_equal(mutant->replacement, pending.replacement);
    assert_int_equal(mutant->status, STATUS_KILLED);
    assert_string_equal(mutant->reason, "Expected 3");
    assert_true(mutant->carries_state);
    assert_int_equal(mutant->killer, 200);
    assert_int_equal(mutant->covered_by_count, G_N_ELEMENTS(covered_by));
    assert_memory_equal(mutant->covered_by, covered_by, sizeof covered_by);

    set_status(store, 1, STATUS_SURVIVED);
    mutant = &store_load(store, NULL)->mutants[1];
    assert_null(mutant->reason);
    assert_int_equal(mutant->killer, NO_TEST);
    assert_int_equal(mutant->covered_by_count, 0);
}

static void creates_a_folder_hidden_from_git(void **state) {
    g_autofree char *folder = g_build_filename(*state, ".allele", NULL);
    store_free(store_open(folder, "/shop", NULL));
    g_autofree char *path = g_build_filename(folder, ".gitignore", NULL);
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    assert_string_equal(text, "*\n");
}

static void names_a_folder_that_cannot_be_made(void **state) {
    g_autofree char *folder = g_build_filename(*state, "a-file", NULL);
    assert_true(g_file_set_contents(folder, "", -1, NULL));
    g_autoptr(GError) error = NULL;
    assert_null(store_open(folder, "/shop", &error));
    assert_non_null(strstr(error->message, folder));
}

static void refuses_indexes_out_of_range(void **state) {
    g_autoptr(Store) store = filled_store(*state, "/shop");
    assert_false(store_set_verdict(store, MUTANTS, &pending, NULL));
    assert_true(store_set_verdict(store, 0, &(ResultMutant){.killer = TESTS}, NULL));
    g_autoptr(GError) error = NULL;
    assert_null(store_load(store, &error));
    assert_non_null(strstr(error->message, "bad row"));
}

static gpointer kill_every_mutant(gpointer store) {
    for (guint32 i = 0; i < MUTANTS; i++) {
        ResultMutant verdict = {.status = STATUS_KILLED, .killer = (gint)i, .covered_by = &i, .covered_by_count = 1};
        if (!store_set_verdict(store, i, &verdict, NULL))
            return NULL;
    }
    return store;
}

static void takes_verdicts_from_threads_and_runs_at_once(void **state) {
    g_autoptr(Store) first = filled_store(*state, "/first");
    g_autoptr(Store) second = filled_store(*state, "/second");
    GThread *threads[THREADS];
    for (guint i = 0; i < THREADS; i++)
        threads[i] = g_thread_new(NULL, kill_every_mutant, i % 2 ? first : second);
    for (guint i = 0; i < THREADS; i++)
        assert_non_null(g_thread_join(threads[i]));
    set_status(second, 0, STATUS_SURVIVED);

    const Results *results = store_load(first, NULL);
    assert_string_equal(results->project_root, "/first");
    assert_int_equal(results->mutant_count, MUTANTS);
    for (guint i = 0; i < MUTANTS; i++) {
        assert_int_equal(results->mutants[i].status, STATUS_KILLED);
        assert_int_equal(results->mutants[i].covered_by[0], i);
    }
    assert_int_equal(store_load(second, NULL)->mutants[0].status, STATUS_SURVIVED);
}

static gpointer open_store(gpointer folder) {
    return store_open(folder, "/shop", NULL);
}

static void lets_runs_start_together_in_an_empty_folder(void **state) {
    GThread *threads[THREADS];
    for (guint i = 0; i < THREADS; i++)
        threads[i] = g_thread_new(NULL, open_store, *state);
    Store *stores[THREADS];
    for (guint i = 0; i < THREADS; i++)
        stores[i] = g_thread_join(threads[i]);
    for (guint i = 0; i < THREADS; i++) {
        assert_non_null(stores[i]);
        assert_non_null(store_load(stores[i], NULL));
        store_free(stores[i]);
    }
}

static void prunes_ended_runs_but_no_live_one(void **state) {
    g_autoptr(Store) live = filled_store(*state, "/live");
    int pages = 0;
    for (guint i = 0; i < 12; i++) {
        store_free(filled_store(*state, "/shop"));
        if (i == 4)
            pages = run_sql(*state, "PRAGMA page_count");
    }
    assert_in_range(run_sql(*state, "PRAGMA page_count"), 1, pages * 5 / 4);
    assert_int_equal(store_load(live, NULL)->mutant_count, MUTANTS);
}

static void keeps_the_verdicts_of_a_killed_run_and_prunes_it_later(void **state) {
    pid_t child = fork();
    if (child == 0) {
        set_status(filled_store(*state, "/killed"), 3, STATUS_TIMEOUT);
        raise(SIGKILL);
    }
    assert_int_equal(waitpid(child, NULL, 0), child);
    assert_int_equal(run_sql(*state, "SELECT number FROM mutants WHERE status = 'Timeout'"), 3);

    for (guint i = 0; i < 3; i++)
        store_free(store_open(*state, "/shop", NULL));
    assert_int_equal(run_sql(*state, "SELECT count(*) FROM mutants"), 0);
    assert_int_equal(count_files(*state, "run-*"), 0);
}

static void refuses_a_newer_format_and_leaves_it_alone(void **state) {
    store_free(filled_store(*state, "/shop"));
    run_sql(*state, "PRAGMA user_version = 99");
    g_autoptr(GBytes) before = read_database(*state);
    g_autoptr(GError) error = NULL;
    assert_null(store_open(*state, "/shop", &error));
    assert_non_null(strstr(error->message, "format 99, from a newer allele"));
    g_autoptr(GBytes) after = read_database(*state);
    assert_true(g_bytes_equal(before, after));
}

static void assert_starts_afresh(const char *folder, guint set_aside) {
    g_autoptr(Store) store = filled_store(folder, "/shop");
    assert_int_equal(store_load(store, NULL)->mutant_count, MUTANTS);
    assert_int_equal(count_files(folder, "results.db.damaged-????????"), set_aside);
}

static void sets_each_damaged_file_aside(void **state) {
    g_autofree char *path = database_path(*state);
    assert_true(g_file_set_contents(path, "This is no database, but it is long enough to have a header.", -1, NULL));
    assert_starts_afresh(*state, 1);

    g_autoptr(GBytes) whole = read_database(*state);
    gsize size = g_bytes_get_size(whole);
    g_autofree char *bytes = g_memdup2(g_bytes_get_data(whole, NULL), size);
    memset(bytes + size / 2, 0xFF, size - size / 2);
    assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));
    assert_starts_afresh(*state, 2);

    assert_int_equal(truncate(path, (off_t)size / 2), 0);
    assert_starts_afresh(*state, 3);

    run_sql(*state, "DROP TABLE tests");
    assert_starts_afresh(*state, 4);
}

static void packs_neighbouring_indexes_into_a_few_bytes(G_GNUC_UNUSED void **state) {
    guint32 indexes[TESTS];
    for (guint i = 0; i < TESTS; i++)
        indexes[i] = 70000 + i;
    g_autoptr(GBytes) packed = index_set_pack(indexes, TESTS);
    assert_int_equal(g_bytes_get_size(packed), 5);
    g_autoptr(GArray) unpacked = index_set_unpack(packed, 70000 + TESTS);
    assert_int_equal(unpacked->len, TESTS);
    assert_memory_equal(unpacked->data, indexes, sizeof indexes);

    assert_null(index_set_unpack(packed, 70000 + TESTS - 1));
    g_autoptr(GBytes) cut = g_bytes_new_from_bytes(packed, 0, 4);
    assert_null(index_set_unpack(cut, G_MAXUINT));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(reads_back_every_field),
        TEST_IN_FOLDER(creates_a_folder_hidden_from_git),
        TEST_IN_FOLDER(names_a_folder_that_cannot_be_made),
        TEST_IN_FOLDER(refuses_indexes_out_of_range),
        TEST_IN_FOLDER(takes_verdicts_from_threads_and_runs_at_once),
        TEST_IN_FOLDER(lets_runs_start_together_in_an_empty_folder),
        TEST_IN_FOLDER(prunes_ended_runs_but_no_live_one),
        TEST_IN_FOLDER(keeps_the_verdicts_of_a_killed_run_and_prunes_it_later),
        TEST_IN_FOLDER(refuses_a_newer_format_and_leaves_it_alone),
        TEST_IN_FOLDER(sets_each_damaged_file_aside),
        cmocka_unit_test(packs_neighbouring_indexes_into_a_few_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
