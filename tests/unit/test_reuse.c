// Tests how the facts of two runs are compared, and how the store keeps verdicts for later.
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#include "folder_files.h"
#include "platform/files.h"
#include "reuse/upsets.h"
#include "run/trace.h"
#include "store/precedents.h"
#include "temp_folder.h"

// Each word is a kind (fixed, member, test, sources or loose), a name of one letter, and a version.
static Basis *basis_of(const char *facts) {
    Basis *self = basis_new();
    g_auto(GStrv) words = g_strsplit(facts, " ", -1);
    static const char kinds[] = "fmtsl";
    for (char **word = words; *word; word++)
        basis_add(self, strchr(kinds, **word) - kinds, (char[]){(*word)[1], '\0'}, 0, (Digest)(*word)[2]);
    return self;
}

// `changed` has a mark for each earlier fact.
static void assert_difference(const char *before, const char *after, const char *obstacle, const char *changed,
                              gboolean has_new_test) {
    g_autoptr(Basis) earlier = basis_of(before);
    g_autoptr(Basis) present = basis_of(after);
    g_autoptr(GBytes) packed = basis_pack(earlier);
    g_autoptr(Difference) difference = basis_compare(present, packed);
    assert_string_equal(difference->obstacle ? difference->obstacle : "", obstacle);
    assert_int_equal(difference->earlier_count, strlen(changed));
    for (guint i = 0; changed[i]; i++)
        assert_int_equal(difference->has_changed[i], changed[i] == 'x');
    assert_int_equal(difference->has_new_test, has_new_test);
    assert_int_equal(difference->has_any_change, *obstacle || has_new_test || strchr(changed, 'x'));
}

static void only_traced_facts_may_change(G_GNUC_UNUSED void **state) {
    assert_difference("fA1 mB1 tC1", "tC1 mB1 fA1", "", "...", FALSE);
    assert_difference("fA1 mB1 tC1", "fA1 mB2 tC1", "", ".x.", FALSE);
    assert_difference("fA1 mB1 tC1", "fA1 mB1 tC2", "", "..x", TRUE);
    assert_difference("fA1 mB1 tC1", "fA1 mB1", "", "..x", FALSE);
    assert_difference("fA1 sB1", "fA1 sB2", "", ".x", FALSE);
    assert_difference("fA1", "fA1 tC1", "", ".", TRUE);
    assert_difference("fA1 mB1", "fA2 mB1", "A", "x.", FALSE);
    assert_difference("fA1", "fA1 fB1", "B", ".", FALSE);
    assert_difference("fA1 fB1", "fA1", "the set of files and types", ".x", FALSE);
    assert_difference("fA1 fA2", "fA1 fA3", "A", ".x", FALSE);
}

static void loose_facts_may_come_and_go_but_not_change(G_GNUC_UNUSED void **state) {
    assert_difference("fA1 lB1 mC1", "fA1", "", ".xx", FALSE);
    assert_difference("fA1 sS1", "fA1 sS2 lB1 mC1", "", ".x", FALSE);
    assert_difference("fA1 lB1", "fA1 lB2", "B", ".x", FALSE);
}

static void code_depends_on_the_declarations_that_it_names(G_GNUC_UNUSED void **state) {
    static const char code[] = "new List<int>(Größe).Maximum";
    g_autoptr(Namesakes) namesakes = namesakes_new();
    Digest before = 0;
    static const struct {
        const char *name;
        gboolean counts;
    } rows[] = {{"Max", FALSE}, {"Maximum", TRUE}, {"Maximum", TRUE}, {"List`1", TRUE}, {"Gr", FALSE}, {"Größe", TRUE}};
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        namesakes_add(namesakes, rows[i].name, i + 1);
        Digest after = namesakes_digest(namesakes, 0, code, strlen(code));
        assert_int_equal(after != before, rows[i].counts);
        before = after;
    }
}

static void a_build_or_an_edit_upsets_a_run(void **state) {
    enum { BEFORE = 1000, BEGAN = 2000, LATER = 3000 };
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *name = (const char *const[]){"Shop.dll", "data", "log", NULL}; *name; name++) {
        folder_put(*state, *name, "");
        g_ptr_array_add(paths, g_build_filename(*state, *name, NULL));
    }
    char *assembly = paths->pdata[0], *data = paths->pdata[1], *log = paths->pdata[2];
    assert_true(files_set_modified(data, BEFORE, NULL) && files_set_modified(log, LATER, NULL));
    g_autoptr(GPtrArray) built = g_ptr_array_new();
    g_ptr_array_add(built, &(Project){.assembly = assembly});
    g_autoptr(FileDigests) files = file_digests_new(*state);
    Premises premises = {files, built, .build_stamp = upsets_stamp_build(built)};
    assert_int_equal(file_digests_get(files, data), file_digests_get(files, log));

    folder_put(*state, "log", "written by a test");
    assert_null(upsets_find(&premises, BEGAN));
    folder_put(*state, "data", "");
    assert_string_equal(upsets_find(&premises, BEGAN), data);
    assert_true(files_set_modified(assembly, LATER, NULL));
    assert_string_equal(upsets_find(&premises, BEGAN), "The build");
}

// A run with --since has probes in few files.
static void what_the_earlier_run_could_trace_decides(G_GNUC_UNUSED void **state) {
    assert_difference("fA1", "mA1", "", ".", FALSE);
    assert_difference("fA1", "mA2", "A", "x", FALSE);
    assert_difference("mA1", "fA2", "", "x", FALSE);
}

static void files_count_by_content_and_not_by_place(void **state) {
    folder_put(*state, "one", "root=/here/src\n");
    folder_put(*state, "moved", "root=/somewhere/else/src\n");
    folder_put(*state, "edited", "root=/here/lib\n");
    g_autofree char *one = g_build_filename(*state, "one", NULL);
    g_autofree char *moved = g_build_filename(*state, "moved", NULL);
    g_autofree char *edited = g_build_filename(*state, "edited", NULL);
    g_autoptr(FileDigests) here = file_digests_new("/here");
    g_autoptr(FileDigests) elsewhere = file_digests_new("/somewhere/else");
    assert_int_equal(file_digests_get(here, one), file_digests_get(elsewhere, moved));
    assert_int_not_equal(file_digests_get(here, one), file_digests_get(here, edited));
}

static void a_trace_has_what_ran_before_its_snapshot(void **state) {
    g_autofree char *path = g_build_filename(*state, "switches", NULL);
    g_autoptr(Switchboard) switchboard = switchboard_new(path, 3, NULL);
    g_autoptr(Selection) started = selection_new();
    selection_add(started, 3);
    Baseline baseline = {.site_count = 3, .test_count = 4};
    Ladder ladder = {&baseline, &(Station){.switchboard = switchboard},
                     .rungs = {[LADDER_DISCOVERED + 1] = {.test = 1}, [LADDER_DISCOVERED + 2] = {.test = 2}},
                     .last_rung = (guint8[]){LADDER_STARTED, LADDER_DISCOVERED + 1, LADDER_TOP}};
    Trace *trace = trace_new(&baseline);
    trace_add(trace, &ladder, LADDER_DISCOVERED + 2, &(Outcome){REPLY_DONE, NO_TEST, .started = started});
    trace_add(trace, &ladder, LADDER_DISCOVERED + 1, &(Outcome){REPLY_LINE, 3, .started = started});
    const guint8 both = TRACE_RAN | TRACE_FAILED;
    assert_memory_equal(trace->sites, ((guint8[]){both, TRACE_RAN, 0}), 3);
    assert_memory_equal(trace->tests, ((guint8[]){0, both, TRACE_RAN, both}), 4);
    trace_free(trace);
}

static gboolean has_precedent(Precedents *precedents, const char *id) {
    g_auto(Precedent) found = {0};
    return precedents_get(precedents, id, &found);
}

static void verdicts_last_as_long_as_their_basis_is_used(void **state) {
    g_autoptr(Store) store = store_open(*state, "/repo", NULL);
    g_autoptr(GBytes) facts = g_bytes_new("facts", 5);
    Precedents *suite = precedents_open(store, 1, NULL);
    Precedents *other_suite = precedents_open(store, 2, NULL);
    for (Digest basis = 1; basis <= 100; basis++) {
        g_autofree char *id = g_strdup_printf("%u", (guint)basis);
        Precedent kill = {basis, G_MAXUINT64, STATUS_KILLED, "why", 3, 4, facts, 0};
        assert_true(precedents_add_basis(suite, basis, facts, NULL) && precedents_put(suite, id, &kill, NULL));
        assert_true(precedents_touch_basis(suite, 1, NULL));
    }
    g_auto(Precedent) first = {0};
    assert_true(precedents_set_cleared(suite, "1", 9, NULL) && precedents_get(suite, "1", &first));
    assert_true(first.subject == G_MAXUINT64 && first.status == STATUS_KILLED && first.killer == 3 &&
                first.killer_row == 4);
    assert_true(g_str_equal(first.reason, "why") && g_bytes_equal(first.ran, facts) && first.cleared == 9);
    assert_false(has_precedent(suite, "2"));
    assert_null(precedents_get_basis(suite, 2));
    assert_false(has_precedent(other_suite, "100"));
    assert_true(has_precedent(suite, "100") && precedents_put(suite, "100", NULL, NULL));
    assert_false(has_precedent(suite, "100"));
    assert_true(has_precedent(suite, "99") && precedents_forget_basis(suite, 99, NULL));
    assert_true(precedents_add_basis(suite, 99, facts, NULL) && !has_precedent(suite, "99"));
    precedents_free(suite);
    precedents_free(other_suite);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_traced_facts_may_change),
                                       cmocka_unit_test(loose_facts_may_come_and_go_but_not_change),
                                       cmocka_unit_test(code_depends_on_the_declarations_that_it_names),
                                       TEST_IN_FOLDER(a_build_or_an_edit_upsets_a_run),
                                       cmocka_unit_test(what_the_earlier_run_could_trace_decides),
                                       TEST_IN_FOLDER(files_count_by_content_and_not_by_place),
                                       TEST_IN_FOLDER(a_trace_has_what_ran_before_its_snapshot),
                                       TEST_IN_FOLDER(verdicts_last_as_long_as_their_basis_is_used)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
