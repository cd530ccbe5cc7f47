// Tests --time-limit: its values, the order of the mutants, and the deadline.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "base/interrupt.h"
#include "campaign/priority.h"
#include "cli/command_line.h"

// 0 if it is refused.
static guint seconds_of(char *value) {
    g_autoptr(Options) options = command_line_parse((char *[]){"run", "--time-limit", value, NULL}, NULL);
    return options ? options->time_limit_seconds : 0;
}

static void a_limit_may_have_a_unit(G_GNUC_UNUSED void **state) {
    assert_int_equal(seconds_of("90"), 90);
    assert_int_equal(seconds_of("90s"), 90);
    assert_int_equal(seconds_of("10m"), 600);
    assert_int_equal(seconds_of("2h"), 7200);
    for (char **value = (char *[]){"0", "m", "1.5h", "10ms", "-1", "1d", "99999999999999999999h", NULL}; *value;
         value++)
        assert_int_equal(seconds_of(*value), 0);
}

static void mutants_take_turns_by_line_and_member(G_GNUC_UNUSED void **state) {
    static const struct {
        guint unit, line;
        const char *operator_id;
        gboolean is_unwoven;
        guint rank;
    } rows[] = {
        {0, 1, "relational", TRUE, 6},  {1, 3, "string-literal", FALSE, 5}, {1, 3, "arithmetic", FALSE, 4},
        {1, 3, "relational", FALSE, 0}, {1, 4, "statement", FALSE, 3},      {2, 7, "string-literal", FALSE, 2},
        {3, 9, "arithmetic", FALSE, 1},
    };
    Mutant mutants[G_N_ELEMENTS(rows)];
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (guint i = 0; i < G_N_ELEMENTS(rows); i++) {
        mutants[i] = (Mutant){{.start = {rows[i].line, 1}, .operator_id = rows[i].operator_id},
                              .index = i,
                              .unit = rows[i].unit,
                              .is_unwoven = rows[i].is_unwoven};
        g_ptr_array_add(all, &mutants[i]);
    }
    g_autofree guint *ranks = priority_rank(all);
    for (guint i = 0; i < G_N_ELEMENTS(rows); i++)
        assert_int_equal(ranks[i], rows[i].rank);
}

static void a_deadline_stops_work_but_is_no_interrupt(G_GNUC_UNUSED void **state) {
    interrupt_set_deadline(g_get_monotonic_time() + G_TIME_SPAN_HOUR);
    assert_true(interrupt_check(NULL));
    interrupt_set_deadline(g_get_monotonic_time());
    assert_false(interrupt_check(NULL));
    assert_false(interrupt_is_pending());
    interrupt_set_deadline(0);
    assert_true(interrupt_check(NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_limit_may_have_a_unit),
                                       cmocka_unit_test(mutants_take_turns_by_line_and_member),
                                       cmocka_unit_test(a_deadline_stops_work_but_is_no_interrupt)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
