// Dealing mutants to shards, and joining the shards' reports.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <string.h>

#include "base/json_value.h"
#include "folder_files.h"
#include "mangle.h"
#include "report/findings.h"
#include "report/json_report.h"
#include "shard/deal.h"
#include "shard/merge.h"
#include "temp_folder.h"

enum { MUTANT_COUNT = 40, TEST_COUNT = 4 };

static void a_place_is_two_numbers_from_one(G_GNUC_UNUSED void **state) {
    static const char *const wrong[] = {"", "3", "0/2", "3/2", "1/0", "1/", "/2", "-1/2", "1/2/3", "1/1001", "a/b"};
    ShardPlace place = {0};
    for (gsize i = 0; i < G_N_ELEMENTS(wrong); i++)
        assert_false(shard_place_parse(wrong[i], &place));
    assert_true(shard_place_parse("3/8", &place));
    assert_true(place.index == 3 && place.count == 8);
}

static void assert_spread(const guint *shards, const gboolean *is_counted, guint count, guint shard_count, guint most) {
    g_autofree guint *sizes = g_new0(guint, shard_count);
    for (guint i = 0; i < count; i++) {
        assert_in_range(shards[i], 1, shard_count);
        sizes[shards[i] - 1] += !is_counted || is_counted[i];
    }
    for (guint i = 0; i < shard_count; i++)
        for (guint j = 0; j < shard_count; j++)
            assert_true(sizes[i] <= sizes[j] + most);
}

static guint *dealt(Mutant *mutants, guint count, guint shard_count) {
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(all, &mutants[i]);
    return deal_mutants(all, shard_count);
}

static void every_shard_gets_its_share_of_each_kind_of_work(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (guint round = 0; round < 200; round++) {
        guint count = (guint)g_rand_int_range(random, 1, 300), shard_count = (guint)g_rand_int_range(random, 1, 20);
        g_autofree Mutant *mutants = g_new0(Mutant, count);
        g_autofree gboolean *is_built = g_new(gboolean, count), *is_tried = g_new(gboolean, count);
        for (guint i = 0; i < count; i++) {
            is_tried[i] = g_rand_int_range(random, 0, 3) > 0;
            is_built[i] = is_tried[i] && g_rand_int_range(random, 0, 20) == 0;
            mutants[i] =
                (Mutant){.result.status = is_tried[i] ? STATUS_PENDING : STATUS_IGNORED, .is_unwoven = is_built[i]};
        }
        g_autofree guint *shards = dealt(mutants, count, shard_count);
        assert_spread(shards, NULL, count, shard_count, 1);
        assert_spread(shards, is_tried, count, shard_count, 1);
        assert_spread(shards, is_built, count, shard_count, 1);
    }
}

static void a_slow_member_and_a_repeating_operator_are_both_spread(G_GNUC_UNUSED void **state) {
    enum { COUNT = 6400, SHARDS = 8 };
    g_autofree Mutant *mutants = g_new0(Mutant, COUNT);
    g_autofree gboolean *is_in_member = g_new(gboolean, COUNT), *has_operator = g_new(gboolean, COUNT);
    for (guint i = 0; i < COUNT; i++) {
        is_in_member[i] = i >= 1003 && i < 1103;
        has_operator[i] = i % SHARDS == 0;
    }
    g_autofree guint *shards = dealt(mutants, COUNT, SHARDS);
    assert_spread(shards, is_in_member, COUNT, SHARDS, 2);
    assert_spread(shards, has_operator, COUNT, SHARDS, COUNT / SHARDS / SHARDS / 2);
}

#define LINE "é😀 = a + b;\r\n"

static const ResultFile files[] = {{"A.cs", LINE LINE LINE LINE LINE}, {"b/\"B\".cs", LINE LINE LINE LINE LINE}};
static const ResultTest tests[TEST_COUNT] = {
    {"Row", "T.cs", 3}, {"Row", "T.cs", 3}, {"Adds", "T.cs", 9}, {"Z", "U", 0}};
static const guint32 sets[] = {0, 1, 2, 3};

typedef struct {
    ResultMutant mutants[MUTANT_COUNT];
    char ids[MUTANT_COUNT][8];
} Whole;

static void make_whole(Whole *self, GRand *random) {
    for (guint i = 0; i < MUTANT_COUNT; i++) {
        guint row = i % 20 / 4, first = (guint)g_rand_int_range(random, 0, TEST_COUNT);
        Status status = (Status)g_rand_int_range(random, 0, STATUS_COUNT);
        g_snprintf(self->ids[i], sizeof self->ids[i], "m%02u", i);
        self->mutants[i] = (ResultMutant){
            .id = self->ids[i],
            .file = i / 20,
            .start_byte = row * (guint)strlen(LINE) + (guint)strlen("é😀 = "),
            .end_byte = row * (guint)strlen(LINE) + (guint)strlen("é😀 = a + b"),
            .start = {row + 1, 7},
            .end = {row + 1, 12},
            .operator_id = "arithmetic",
            .name = "Arithmetic mutation",
            .change = "+ => -",
            .replacement = "a - b",
            .status = status,
            .reason = g_rand_boolean(random) ? "Expected \"3\"" : NULL,
            .carries_state = g_rand_boolean(random),
            .killer = status == STATUS_KILLED ? (gint)first : NO_TEST,
            .covered_by = sets + first,
            .covered_by_count = TEST_COUNT - first,
            .killed_by = sets + first,
            .killed_by_count = status == STATUS_KILLED && g_rand_boolean(random) ? TEST_COUNT - first : 0,
            .body_of = g_rand_boolean(random) ? "Sum" : NULL,
        };
    }
}

static char *write_report(const char *folder, const char *name, const Results *results) {
    char *path = g_build_filename(folder, name, NULL);
    assert_true(json_report_write(&(Report){.results = results}, path, NULL));
    return path;
}

static Results results_of(const ResultMutant *mutants, guint count, const ShardMark *mark) {
    return (Results){"/shop", files, tests, mutants, G_N_ELEMENTS(files), TEST_COUNT, count, .shard = mark};
}

static char *write_shard(const char *folder, const Whole *whole, ShardMark mark) {
    ResultMutant own[MUTANT_COUNT];
    guint count = 0;
    for (guint i = mark.place.index - 1; i < MUTANT_COUNT; i += mark.place.count)
        own[count++] = whole->mutants[i];
    Results results = results_of(own, count, &mark);
    g_autofree char *name =
        g_strdup_printf("%u-%s%s%s.json", mark.place.index, mark.sources, mark.settings, mark.mutants);
    return write_report(folder, name, &results);
}

static void assert_same_report(const char *folder, const Results *first, const Results *second) {
    g_autofree char *path = write_report(folder, "first.json", first),
                    *other = write_report(folder, "second.json", second);
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    folder_assert_holds(folder, "second.json", text);
}

static void any_number_of_shards_in_any_order_merge_to_the_whole(void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (guint count = 1; count < MUTANT_COUNT + 10; count += 6) {
        Whole whole;
        make_whole(&whole, random);
        g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
        for (guint index = 1; index <= count; index++)
            g_ptr_array_insert(paths, g_rand_int_range(random, 0, (gint)index),
                               write_shard(*state, &whole, (ShardMark){{index, count}, "a", "b", "c"}));
        g_autoptr(Merge) merge = merge_new(paths, NULL);
        Results expected = results_of(whole.mutants, MUTANT_COUNT, NULL);
        assert_same_report(*state, &expected, merge_results(merge));
        for (guint i = 0; i < MUTANT_COUNT; i++) {
            assert_int_equal(merge_results(merge)->mutants[i].start_byte, whole.mutants[i].start_byte);
            assert_int_equal(merge_results(merge)->mutants[i].end_byte, whole.mutants[i].end_byte);
        }
    }
}

static void tests_are_matched_by_name_and_reports_may_be_reformatted(void **state) {
    Whole whole;
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    make_whole(&whole, random);
    const ResultTest others[] = {tests[2], {"New", "T.cs", 1}};
    ResultMutant mutant = whole.mutants[1];
    mutant.killer = 0;
    mutant.covered_by = sets;
    mutant.covered_by_count = 2;
    mutant.killed_by_count = 0;
    Results first = results_of(whole.mutants, 1, &(ShardMark){{1, 2}, "a", "b", "c"});
    Results second = {"/other", files, others, &mutant, 2, 2, 1, .shard = &(ShardMark){{2, 2}, "a", "b", "c"}};
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(paths, write_report(*state, "1.json", &first));
    g_ptr_array_add(paths, write_report(*state, "2.json", &second));
    g_autoptr(json_object) tree = json_object_from_file(paths->pdata[1]);
    g_autoptr(GString) pretty = g_string_new(json_object_to_json_string_ext(tree, JSON_C_TO_STRING_PRETTY));
    g_string_replace(g_string_prepend(pretty, "\xEF\xBB\xBF"), "\n", "\r\n", 0);
    folder_put(*state, "2.json", pretty->str);

    g_autoptr(Merge) merge = merge_new(paths, NULL);
    const Results *merged = merge_results(merge);
    assert_string_equal(merged->project_root, "/shop");
    assert_int_equal(merged->test_count, TEST_COUNT + 1);
    assert_int_equal(merged->mutants[1].killer, 2);
    assert_memory_equal(merged->mutants[1].covered_by, ((guint32[]){2, TEST_COUNT}), 2 * sizeof(guint32));
}

static void shards_that_are_not_one_run_are_refused(void **state) {
    static const struct {
        ShardMark second;
        const char *cause;
    } cases[] = {
        {{{2, 3}, "a", "b", "c"}, "1 of 3 shards is missing: 3/3"},
        {{{1, 3}, "a", "b", "c"}, "are both shard 1/3"},
        {{{2, 2}, "a", "b", "c"}, "is one of 2 shards"},
        {{{2, 3}, "x", "b", "x"}, "different sources"},
        {{{2, 3}, "a", "x", "c"}, "different settings"},
        {{{2, 3}, "a", "b", "x"}, "different mutants"},
        {{{4, 3}, "a", "b", "c"}, "not a whole JSON report"},
        {{{2, 5000}, "a", "b", "c"}, "not the report of a"},
    };
    Whole whole;
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    make_whole(&whole, random);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
        g_ptr_array_add(paths, write_shard(*state, &whole, (ShardMark){{1, 3}, "a", "b", "c"}));
        g_ptr_array_add(paths, write_shard(*state, &whole, cases[i].second));
        g_autoptr(GError) error = NULL;
        assert_null(merge_new(paths, &error));
        assert_non_null(strstr(error->message, cases[i].cause));
    }
}

static void a_damaged_report_is_refused_or_safe_to_show(void **state) {
    Whole whole;
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    make_whole(&whole, random);
    Results results = results_of(whole.mutants + 18, 4, &(ShardMark){{1, 1}, "a", "b", "c"});
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(paths, write_report(*state, "1.json", &results));
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(paths->pdata[0], &text, NULL, NULL));
    guint accepted = 0;
    for (guint round = 0; round < 1500; round++) {
        g_autofree char *damaged = mangle(random, text);
        folder_put(*state, "1.json", damaged);
        g_autoptr(GError) error = NULL;
        g_autoptr(Merge) merge = merge_new(paths, &error);
        assert_true(!merge != !error);
        if (!merge)
            continue;
        accepted++;
        g_autoptr(GString) shown = g_string_new(NULL);
        findings_append_summary(shown, &(Screen){.columns = 40}, &(Report){merge_results(merge), .folder = "/"});
        g_free(write_report(*state, "merged.json", merge_results(merge)));
    }
    assert_in_range(accepted, 25, 750);
}

int main(void) {
    const struct CMUnitTest cases[] = {
        cmocka_unit_test(a_place_is_two_numbers_from_one),
        cmocka_unit_test(every_shard_gets_its_share_of_each_kind_of_work),
        cmocka_unit_test(a_slow_member_and_a_repeating_operator_are_both_spread),
        TEST_IN_FOLDER(any_number_of_shards_in_any_order_merge_to_the_whole),
        TEST_IN_FOLDER(tests_are_matched_by_name_and_reports_may_be_reformatted),
        TEST_IN_FOLDER(shards_that_are_not_one_run_are_refused),
        TEST_IN_FOLDER(a_damaged_report_is_refused_or_safe_to_show),
    };
    return cmocka_run_group_tests(cases, NULL, NULL);
}
