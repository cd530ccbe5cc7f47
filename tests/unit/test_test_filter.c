// Tests the filter language with examples, with random filters whose value is known, and with noise.
#include "base/error.h"
#include "setup/test_filter.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum { SEED = 20240611, ROUNDS = 20000 };

static const char *const sample[] = {
    "FullyQualifiedName", "Shop.Cart.Adds(1)", "Category", "Slow", "category", "Große Läden", "Odd", "a=b&c\\", NULL};

static gboolean passes(const char *text, const char *const *properties) {
    g_autoptr(TestFilter) filter = test_filter_parse(text, NULL);
    if (!filter)
        fail_msg("'%s' was refused", text);
    return test_filter_passes(filter, properties);
}

static const char *const true_conditions[] = {
    "cart",
    "FullyQualifiedName=shop.cart.adds\\(1\\)",
    "Category=slow",
    " CATEGORY = Slow ",
    "Category~läden",
    "Category!=Fast",
    "Missing!=x",
    "Missing!~x",
    "Odd=a\\=b\\&c\\\\",
};
static const char *const false_conditions[] = {
    "Slow", "FullyQualifiedName=Shop.Cart", "Category!=Slow", "Category!~ße L", "Missing=x", "Missing~x", "Odd=a",
};

static void conditions_compare_every_value_of_a_property(G_GNUC_UNUSED void **state) {
    for (gsize i = 0; i < G_N_ELEMENTS(true_conditions); i++)
        assert_true(passes(true_conditions[i], sample));
    for (gsize i = 0; i < G_N_ELEMENTS(false_conditions); i++)
        assert_false(passes(false_conditions[i], sample));
}

static void faults_are_named(G_GNUC_UNUSED void **state) {
    static const char *const rows[][2] = {
        {"", "condition is missing"},
        {"()", "condition is missing"},
        {"a&&b", "condition is missing"},
        {"|a", "condition is missing"},
        {"(a)b", "& or | is missing"},
        {"a(1)", "& or | is missing"},
        {"(a", ") is missing"},
        {"a)", "( is missing"},
        {"a==b", "takes one of"},
        {"!a", "takes one of"},
        {"a!", "takes one of"},
        {"a= ", "lacks"},
        {"~b", "lacks"},
        {"a\\", "backslash"},
        {"a=\\b", "backslash"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(test_filter_parse(rows[i][0], &error));
        assert_int_equal(error_exit_code(error), EXIT_USAGE);
        if (!strstr(error->message, rows[i][1]))
            fail_msg("%s", error->message);
    }
}

static void both_names_of_a_category_count(G_GNUC_UNUSED void **state) {
    g_autoptr(TestFilter) filter = test_filter_parse("testcategory!=A&(Name=B|Category~C\\&)", NULL);
    g_autofree char *text = test_filter_with_synonyms(filter);
    assert_string_equal(text, "(Category!=A&TestCategory!=A)&(Name=B|(Category~C\\&|TestCategory~C\\&))");
}

// Appends an "or" of "and"s whose factors are conditions or `inner` in parentheses, and returns its value.
static gboolean add_random_filter(GRand *random, GString *text, const char *inner, gboolean inner_value) {
    gboolean any = FALSE;
    gboolean all = TRUE;
    for (int left = g_rand_int_range(random, 1, 6); left > 0; left--) {
        gboolean value = g_rand_boolean(random);
        if (*inner && g_rand_int_range(random, 0, 4) == 0) {
            g_string_append_printf(text, "(%s) ", inner);
            value = inner_value;
        } else {
            g_string_append(text, value ? true_conditions[g_rand_int(random) % G_N_ELEMENTS(true_conditions)]
                                        : false_conditions[g_rand_int(random) % G_N_ELEMENTS(false_conditions)]);
        }
        all = all && value;
        gboolean ends_term = left == 1 || g_rand_boolean(random);
        any = any || (ends_term && all);
        all = all || ends_term;
        g_string_append(text, left == 1 ? "" : ends_term ? "|" : "&");
    }
    return any;
}

static void random_filters_have_their_value(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    for (int round = 0; round < ROUNDS / 10; round++) {
        g_autofree char *inner = g_strdup("");
        gboolean value = FALSE;
        for (int depth = 0; depth < 3; depth++) {
            GString *text = g_string_new(NULL);
            value = add_random_filter(random, text, inner, value);
            g_free(inner);
            inner = g_string_free(text, FALSE);
            if (passes(inner, sample) != value)
                fail_msg("%s", inner);
        }
    }
}

static void noise_is_refused_or_survives_rewriting(G_GNUC_UNUSED void **state) {
    static const char *const pieces[] = {"(", ")", "&", "|", "=", "!", "~", "\\", " ", "Category", "Slow", "\xC3", "ß"};
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    guint accepted = 0;
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int left = g_rand_int_range(random, 0, 9); left > 0; left--)
            g_string_append(text, pieces[g_rand_int(random) % G_N_ELEMENTS(pieces)]);
        g_autoptr(GError) error = NULL;
        g_autoptr(TestFilter) filter = test_filter_parse(text->str, &error);
        assert_true(!filter != !error);
        if (!filter)
            continue;
        g_autofree char *rewritten = test_filter_with_synonyms(filter);
        assert_int_equal(passes(rewritten, sample), test_filter_passes(filter, sample));
        accepted++;
    }
    assert_in_range(accepted, ROUNDS / 20, ROUNDS / 2);
}

static void deep_nesting_needs_no_stack(G_GNUC_UNUSED void **state) {
    g_autofree char *opening = g_strnfill(500000, '(');
    g_autofree char *closing = g_strnfill(500000, ')');
    g_autofree char *text = g_strconcat(opening, "Cart", closing, NULL);
    assert_true(passes(text, sample));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(conditions_compare_every_value_of_a_property),
        cmocka_unit_test(faults_are_named),
        cmocka_unit_test(both_names_of_a_category_count),
        cmocka_unit_test(random_filters_have_their_value),
        cmocka_unit_test(noise_is_refused_or_survives_rewriting),
        cmocka_unit_test(deep_nesting_needs_no_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
