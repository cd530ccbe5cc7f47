// Reads and writes manifests: sound ones as people save them, each kind of fault, and random damage.
#include "scan/manifest_reader.h"

#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

enum { SEED = 1, ROUNDS = 20000 };

#define HEADER MANIFEST_HEADER "\n"
#define TIDY HEADER "# targetframework: net8.0\nT M:A 2+\nR M:X~Int\nR T:Y\nB T:Y\nT M:B 0\n"

// From a copy of the exact size, so that a sanitizer sees any read past its end.
static Manifest *parse_bytes(const char *bytes, gsize length, ManifestKind kind, GError **error) {
    g_autofree char *copy = g_memdup2(bytes, MAX(length, 1));
    return manifest_parse(copy, length, kind, error);
}

static Manifest *parse(const char *text) {
    Manifest *manifest = parse_bytes(text, strlen(text), MANIFEST_CURRENT, NULL);
    assert_non_null(manifest);
    return manifest;
}

static void assert_says(Manifest *manifest, const char *expected) {
    g_autofree char *text = manifest_text(manifest, "net8.0");
    assert_string_equal(text, expected);
}

static void assert_fault(const char *text, gsize length, const char *start) {
    g_autoptr(GError) error = NULL;
    assert_null(parse_bytes(text, length, MANIFEST_CURRENT, &error));
    g_autofree char *beginning = g_strndup(error->message, strlen(start));
    assert_string_equal(beginning, start);
}

static void any_way_of_saving_reads_the_same(G_GNUC_UNUSED void **state) {
    static const char *const texts[] = {
        TIDY,
        "\xef\xbb\xbf" MANIFEST_HEADER "\r\nT M:B 0\r\nT M:A 2+\r\nB T:Y\r\nR T:Y\r\nR M:X~Int\r\n",
        MANIFEST_HEADER "\rT M:A 2+\rR M:X~Int\rR T:Y\rB T:Y\rT M:B 0",
        "\n# first\n  " HEADER
        "\n\tT\tM:A   002+ \nZ unknown\nRR long\nR T:Y\nR T:Y\nR M:X~Int\nB T:Y\nB T:Y\nT M:B 0\n\n",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(Manifest) manifest = parse(texts[i]);
        assert_says(manifest, TIDY);
    }
    glong units = 0;
    g_autofree gunichar2 *wide = g_utf8_to_utf16("\xef\xbb\xbf" TIDY, -1, NULL, &units, NULL);
    g_autoptr(Manifest) manifest = parse_bytes((const char *)wide, (gsize)units * 2, MANIFEST_CURRENT, NULL);
    assert_says(manifest, TIDY);
}

static void each_fault_names_its_line(G_GNUC_UNUSED void **state) {
    static const char *const faults[][2] = {
        {"", "line 1: the header"},
        {"# only\n\nT M:A 1\n", "line 3: the header"},
        {"frameshift-test-surface/2\n", "line 1: the header"},
        {HEADER "T\n", "line 2: the id"},
        {HEADER "T M:A 1\r\n\r\nB \r\n", "line 4: the id"},
        {HEADER "T M:A\n", "line 2: the test has no count"},
        {HEADER "T M:A +\n", "line 2: the count"},
        {HEADER "T M:A -1\n", "line 2: the count"},
        {HEADER "T M:A 1++\n", "line 2: the count"},
        {HEADER "T M:A 2147483648\n", "line 2: the count"},
        {HEADER "T M:A 1\nT M:A 1\n", "line 3: the test is listed twice"},
        {HEADER "R M:X\n", "line 2: no T line"},
        {"<<<<<<< HEAD\n" HEADER, "line 1: a merge conflict"},
        {HEADER "T M:A 1\n=======\n", "line 3: a merge conflict"},
        {HEADER "T M:\xff 1\n", "line 2: the line is not UTF-8"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(faults); i++)
        assert_fault(faults[i][0], strlen(faults[i][0]), faults[i][1]);
    assert_fault(HEADER "#\0\n", sizeof HEADER + 2, "line 2: the line is not UTF-8");
    g_autofree char *filler = g_strnfill(MANIFEST_MOST_LINE_BYTES, 'x');
    g_autofree char *huge = g_strconcat(HEADER "R ", filler, NULL);
    assert_fault(huge, strlen(huge), "line 2: the line is longer");
}

static void only_an_older_file_without_checks_gets_them(G_GNUC_UNUSED void **state) {
    static const char text[] = HEADER "T M:A 1\nR T:X\n";
    g_autoptr(Manifest) older = parse_bytes(text, strlen(text), manifest_kind("a/B.FrameShift-Tests"), NULL);
    g_autoptr(Manifest) current = parse_bytes(text, strlen(text), manifest_kind("a/B.net8.0.FRAMESHIFT"), NULL);
    g_autoptr(Manifest) checked = parse_bytes(TIDY, strlen(TIDY), MANIFEST_OLDER, NULL);
    assert_says(older, HEADER "# targetframework: net8.0\nT M:A 1\nR T:X\nB T:X\n");
    assert_says(current, HEADER "# targetframework: net8.0\nT M:A 1\nR T:X\n");
    assert_says(checked, TIDY);
    assert_int_equal(manifest_kind("frameshift.txt"), MANIFEST_NONE);
}

static void a_merge_keeps_the_first_count(G_GNUC_UNUSED void **state) {
    g_autoptr(Manifest) all = parse(HEADER "T M:A 2+\nR T:Y\n");
    g_autoptr(Manifest) other = parse(HEADER "T M:B 0\nT M:A 7\nB T:Y\nR T:Y\n");
    g_autoptr(Manifest) recorded = parse(HEADER "T M:Deleted 1\nR T:Z\nT M:A 1\nR M:X~Int\n");
    manifest_merge(all, other);
    manifest_merge_recorded(all, recorded);
    assert_says(all, TIDY);
}

static void a_difference_counts_ids_alone(G_GNUC_UNUSED void **state) {
    g_autoptr(Manifest) old = parse(TIDY);
    g_autoptr(Manifest) regrouped = parse(HEADER "T M:A 1\nR T:Y\nT M:B 1\nR M:X~Int\n");
    g_autoptr(Manifest) fresh = parse(HEADER "T M:A 1\nR T:P\nR T:Q\nR T:R\nR T:Y\n");
    assert_null(manifest_difference(old, regrouped));
    g_autofree char *difference = manifest_difference(old, fresh);
    assert_string_equal(difference, "tests: 0 added, 1 removed; referenced members: 3 added, 1 removed");
}

static void damage_is_refused_or_survives_rewriting(G_GNUC_UNUSED void **state) {
    static const char noise[] = "TRB #+19\n\r\t<=\0\xff\xfe\xc3";
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    guint refused = 0;
    for (guint round = 0; round < ROUNDS; round++) {
        g_autoptr(GString) text = g_string_new(round % 50 ? TIDY : "\xff\xfe" TIDY);
        for (gint edits = g_rand_int_range(random, 1, 5); edits > 0; edits--) {
            gint at = g_rand_int_range(random, 0, (gint)text->len);
            if (g_rand_boolean(random))
                g_string_insert_c(text, at, noise[g_rand_int_range(random, 0, sizeof noise)]);
            else
                g_string_erase(text, at, g_rand_int_range(random, 1, MIN(3, (gint)text->len - at) + 1));
        }
        g_autoptr(GError) error = NULL;
        g_autoptr(Manifest) manifest = parse_bytes(text->str, text->len, MANIFEST_CURRENT, &error);
        if (manifest) {
            g_autofree char *written = manifest_text(manifest, "net8.0");
            g_autoptr(Manifest) again = parse(written);
            assert_says(again, written);
        } else {
            assert_true(g_str_has_prefix(error->message, "line "));
            refused++;
        }
    }
    assert_in_range(refused, ROUNDS / 10, ROUNDS - ROUNDS / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_way_of_saving_reads_the_same),
        cmocka_unit_test(each_fault_names_its_line),
        cmocka_unit_test(only_an_older_file_without_checks_gets_them),
        cmocka_unit_test(a_merge_keeps_the_first_count),
        cmocka_unit_test(a_difference_counts_ids_alone),
        cmocka_unit_test(damage_is_refused_or_survives_rewriting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
