// Whether a suite keeps the runtime's optimiser.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "run/optimiser.h"

enum { TESTS = 3 };

static gboolean pays(const gint64 with_ms[TESTS], const gint64 without_ms[TESTS]) {
    TestRecord with[TESTS];
    TestRecord without[TESTS];
    for (guint i = 0; i < TESTS; i++) {
        with[i] = (TestRecord){.own_us = with_ms[i] * G_TIME_SPAN_MILLISECOND};
        without[i] = (TestRecord){.own_us = without_ms[i] * G_TIME_SPAN_MILLISECOND};
    }
    Roster roster = {.len = TESTS};
    return optimiser_pays(&(SuitePass){.roster = &roster, .tests = with},
                          &(SuitePass){.roster = &roster, .tests = without});
}

static void it_pays_for_a_test_that_computes(G_GNUC_UNUSED void **state) {
    assert_true(pays((gint64[]){1, 400, 1}, (gint64[]){1, 2000, 1}));
    assert_false(pays((gint64[]){1, 3000, 1}, (gint64[]){1, 2000, 1}));
}

static void the_first_test_of_a_pass_is_no_evidence(G_GNUC_UNUSED void **state) {
    assert_false(pays((gint64[]){300, 5, 1}, (gint64[]){1, 5, 900}));
    assert_true(pays((gint64[]){5000, 400, 1}, (gint64[]){1, 2000, 1}));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_pays_for_a_test_that_computes),
                                       cmocka_unit_test(the_first_test_of_a_pass_is_no_evidence)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
