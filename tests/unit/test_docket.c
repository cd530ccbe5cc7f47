// The order of work: which verdicts get second thoughts, and that joint hearings find every mutant that fails one.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "run/docket.h"
#include "run/joint_hearing.h"

enum { TESTS = 3, MUTANTS = 200, SEEDS = 50 };

typedef struct {
    Test tests[TESTS];
    Baseline baseline;
    Mutant mutants[MUTANTS];
    GArray *no_sites;
    Court court;
    Docket *docket;
} Scene;

static Scene *scene_new(guint mutant_count, guint mutants_per_unit) {
    Scene *self = g_new0(Scene, 1);
    self->no_sites = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < TESTS; i++)
        self->tests[i] = (Test){.cost_us = 1000, .position = i + 1, .runs = TRUE};
    self->baseline = (Baseline){.tests = self->tests, .test_count = TESTS};
    self->court = (Court){&self->baseline, controls_new(&self->baseline), .reputation = reputation_new(&self->baseline),
                          .uses_coverage = TRUE};
    self->docket = docket_new(&self->court);
    for (guint i = 0; i < mutant_count; i++) {
        self->mutants[i] = (Mutant){.index = i, .unit = i / mutants_per_unit, .sites = self->no_sites};
        docket_add(self->docket, &self->mutants[i], STATUS_PENDING, NO_TEST);
    }
    return self;
}

static void scene_free(Scene *self) {
    docket_free(self->docket);
    controls_free(self->court.controls);
    reputation_free(self->court.reputation);
    g_array_unref(self->no_sites);
    g_free(self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)

static Task *take(const Scene *scene) {
    g_ptr_array_unref(docket_reopen(scene->docket));
    return docket_peek(scene->docket, TRUE) ? docket_take(scene->docket) : NULL;
}

static void close_with(const Scene *scene, Task *task, Status status, gint killer) {
    docket_close_trial(scene->docket, task, &(Verdict){status, .killer = killer});
}

static void kills_are_tried_again_when_their_test_proves_flaky(G_GNUC_UNUSED void **state) {
    g_autoptr(Scene) scene = scene_new(2, 1);
    close_with(scene, take(scene), STATUS_KILLED, 0);
    close_with(scene, take(scene), STATUS_KILLED, 1);
    assert_null(take(scene));

    reputation_note_lapse(scene->court.reputation, 1, TRUST_FLAKY);
    Task *task = take(scene);
    assert_ptr_equal(task->mutants->pdata[0], &scene->mutants[1]);
    close_with(scene, task, STATUS_KILLED, 1);
    assert_null(take(scene));
}

static void so_are_kills_in_progress_and_those_of_an_earlier_run(G_GNUC_UNUSED void **state) {
    g_autoptr(Scene) scene = scene_new(1, 1);
    docket_add(scene->docket, &scene->mutants[1], STATUS_KILLED, 1);
    Task *in_progress = take(scene);
    reputation_note_lapse(scene->court.reputation, 1, TRUST_FLAKY);
    Task *earlier = take(scene);
    assert_ptr_equal(earlier->mutants->pdata[0], &scene->mutants[1]);
    close_with(scene, earlier, STATUS_KILLED, 0);

    close_with(scene, in_progress, STATUS_KILLED, 1);
    Task *again = take(scene);
    assert_ptr_equal(again->mutants->pdata[0], &scene->mutants[0]);
    close_with(scene, again, STATUS_KILLED, 1);
    assert_null(take(scene));
}

static void a_test_that_fails_only_beside_others_is_named(G_GNUC_UNUSED void **state) {
    g_autoptr(Scene) scene = scene_new(1, 1);
    close_with(scene, take(scene), STATUS_PENDING, 2);
    Task *task = take(scene);
    assert_true(task->is_alone);
    assert_false(reputation_has_lapsed(scene->court.reputation, 2));
    close_with(scene, task, STATUS_SURVIVED, NO_TEST);
    assert_true(reputation_has_lapsed(scene->court.reputation, 2));
}

static void joint_hearings_single_out_every_mutant_that_fails_one(G_GNUC_UNUSED void **state) {
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        guint count = (guint)g_rand_int_range(random, 1, MUTANTS);
        g_autoptr(Scene) scene = scene_new(count, (guint)g_rand_int_range(random, 1, 6));
        gboolean leaks[MUTANTS] = {0};
        gboolean faced_all[MUTANTS] = {0};
        for (guint i = 0; i < count; i++)
            leaks[i] = g_rand_int_range(random, 0, 30) == 0;

        for (Task *task; (task = take(scene));) {
            gboolean passes = TRUE;
            g_autoptr(GHashTable) units = g_hash_table_new(NULL, NULL);
            for (guint i = 0; i < task->mutants->len; i++) {
                const Mutant *mutant = task->mutants->pdata[i];
                assert_true(g_hash_table_add(units, GUINT_TO_POINTER(mutant->unit)));
                passes &= !leaks[mutant->index];
                faced_all[mutant->index] |= task->kind == TASK_FULL_TRIAL;
            }
            if (task->kind == TASK_JOINT_HEARING)
                docket_close_joint_hearing(scene->docket, task, passes);
            else
                close_with(scene, task, STATUS_SURVIVED, NO_TEST);
        }
        assert_memory_equal(faced_all, leaks, sizeof leaks);
    }
}

static void no_two_in_a_group_share_a_switch(G_GNUC_UNUSED void **state) {
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GPtrArray) sites = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
        g_autoptr(GPtrArray) survivors = g_ptr_array_new_with_free_func(g_free);
        for (guint i = 0; i < MUTANTS; i++) {
            guint site = i / 50 * MUTANTS + (guint)g_rand_int_range(random, 0, (gint32)seed + 1);
            g_ptr_array_add(sites, g_array_append_val(g_array_new(FALSE, FALSE, sizeof site), site));
            g_ptr_array_add(survivors, g_memdup2(&(Mutant){.unit = i / 50, .sites = sites->pdata[i]}, sizeof(Mutant)));
        }
        g_autoptr(GPtrArray) groups = joint_hearing_groups(survivors);
        g_autoptr(GHashTable) dealt = g_hash_table_new(NULL, NULL);
        for (guint i = 0; i < groups->len; i++) {
            const GPtrArray *group = groups->pdata[i];
            g_autoptr(GHashTable) armed = g_hash_table_new(g_int_hash, g_int_equal);
            assert_in_range(group->len, 1, LARGEST_GROUP);
            for (guint j = 0; j < group->len; j++) {
                assert_true(g_hash_table_add(armed, ((const Mutant *)group->pdata[j])->sites->data));
                assert_true(g_hash_table_add(dealt, group->pdata[j]));
            }
        }
        assert_int_equal(g_hash_table_size(dealt), MUTANTS);
    }
}

static guint count_joint_tests(guint survivor_count) {
    g_autoptr(Scene) scene = scene_new(survivor_count, survivor_count);
    scene->tests[1].cost_us = G_TIME_SPAN_SECOND;
    scene->tests[2].cost_us = 3 * G_TIME_SPAN_SECOND;
    for (guint i = 0; i < survivor_count; i++)
        close_with(scene, take(scene), STATUS_SURVIVED, NO_TEST);
    task_free(take(scene));
    return docket_joint_tests(scene->docket)->len;
}

static void the_slowest_tests_are_left_out_of_many_joint_hearings(G_GNUC_UNUSED void **state) {
    assert_int_equal(count_joint_tests(1), 3);
    assert_int_equal(count_joint_tests(3), 2);
    assert_int_equal(count_joint_tests(8), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kills_are_tried_again_when_their_test_proves_flaky),
        cmocka_unit_test(so_are_kills_in_progress_and_those_of_an_earlier_run),
        cmocka_unit_test(a_test_that_fails_only_beside_others_is_named),
        cmocka_unit_test(joint_hearings_single_out_every_mutant_that_fails_one),
        cmocka_unit_test(no_two_in_a_group_share_a_switch),
        cmocka_unit_test(the_slowest_tests_are_left_out_of_many_joint_hearings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
