// Closes random call graphs against a plain count, finds symbols by id, and decodes damaged outlines.
#include "scan/closure.h"
#include "scan/outline.h"

#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

enum { SEED = 1, GRAPHS = 2000, MEMBERS = 12, LINKS = 14, TESTS = 4, OUTLINES = 20000 };

static guint pick(GRand *random, guint limit) {
    return (guint)g_rand_int_range(random, 0, (gint)limit);
}

static gboolean enter_once(const Symbol *symbol, G_GNUC_UNUSED LinkKind kind, void *data) {
    guint *set = data;
    gboolean is_new = !(*set & 1U << symbol->number);
    *set |= 1U << symbol->number;
    return is_new;
}

static void check_random_graph(GRand *random) {
    g_autoptr(CallGraph) graph = call_graph_new();
    Symbol *members[MEMBERS];
    for (guint i = 0; i < MEMBERS; i++)
        members[i] = call_graph_add(graph, (char[]){'M', ':', (char)('a' + i), '\0'});
    for (guint i = 0; i < LINKS; i++) {
        Symbol *from = members[pick(random, MEMBERS)];
        symbol_link(from, members[pick(random, MEMBERS)], LINK_USES);
    }

    g_autoptr(Manifest) manifest = manifest_new();
    Cases totals[MEMBERS] = {{0}};
    const char *last_tests[MEMBERS] = {0};
    guint reached = 0;
    guint checked = 0;
    for (guint test = 0; test < TESTS; test++) {
        Cases cases = {.count = (guint[]){0, 1, 1, 1, 2}[pick(random, 5)]};
        cases.is_lower_bound = pick(random, 8) == 0;
        TestEntry *entry = manifest_add_test(manifest, (char[]){(char)('A' + test), '\0'}, cases);
        guint own = 0;
        for (guint line = 0; line < 2; line++) {
            const Symbol *member = members[pick(random, MEMBERS)];
            manifest_add_id(manifest, entry->referenced, member->id);
            symbol_walk(member, enter_once, &own);
            if (g_rand_boolean(random)) {
                manifest_add_id(manifest, entry->checked, member->id);
                symbol_walk(member, enter_once, &checked);
            }
        }
        reached |= own;
        for (guint i = 0; i < MEMBERS; i++) {
            totals[i] = own & 1U << i ? cases_sum(totals[i], cases) : totals[i];
            last_tests[i] = own & 1U << i && cases.count ? entry->id : last_tests[i];
        }
    }

    g_autoptr(Closure) closure = closure_new(graph, manifest);
    for (guint i = 0; i < MEMBERS; i++) {
        const Standing *standing = &closure->standings[i];
        assert_int_equal(standing->is_reached, reached >> i & 1);
        assert_int_equal(standing->is_checked, checked >> i & 1);
        assert_ptr_equal(standing->has_many_cases ? NULL : standing->test,
                         totals[i].count == 1 && !totals[i].is_lower_bound ? last_tests[i] : NULL);
    }
}

static void a_closure_agrees_with_a_walk_for_each_test(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    for (guint i = 0; i < GRAPHS; i++)
        check_random_graph(random);
}

static void a_return_type_matters_only_to_a_conversion(G_GNUC_UNUSED void **state) {
    g_autoptr(CallGraph) graph = call_graph_new();
    const Symbol *method = call_graph_add(graph, "M:A.Get(B)~C");
    const Symbol *to_int = call_graph_add(graph, "M:A.op_Explicit(A)~Int");
    const Symbol *to_long = call_graph_add(graph, "M:A.op_Explicit(A)~Long");
    assert_ptr_equal(call_graph_find(graph, "M:A.Get(B)"), method);
    assert_null(call_graph_find(graph, "M:A.Get"));
    assert_ptr_not_equal(to_int, to_long);
    guint reached = 0;
    symbol_walk(call_graph_find(graph, "M:A.op_Explicit(A)"), enter_once, &reached);
    assert_true(reached & 1U << to_int->number && reached & 1U << to_long->number);
}

static void counts_stop_at_what_a_manifest_holds(G_GNUC_UNUSED void **state) {
    Cases cases = cases_product(EXACTLY(G_MAXINT32), EXACTLY(G_MAXINT32));
    assert_int_equal(cases.count, G_MAXINT32);
    assert_true(cases.is_lower_bound);
}

// Each string has four bytes, so that it is one number. The type T:AB has a constructor and a field with an
// initializer.
#define TEXT(a, b, c, d) 4, (a) | (b) << 8 | (c) << 16 | (d) << 24
// clang-format off
static const guint32 sound_outline[] = {
    4, 0, TEXT('T', ':', 'A', 'B'), TEXT('M', ':', 'C', 'D'), TEXT('F', ':', 'E', 'F'),
    3, 1, 0, 0, SYMBOL_DECLARED, 0, 0,
       2, 0, 0, SYMBOL_DECLARED | SYMBOL_CONSTRUCTOR, 1, 0,
       3, 0, 0, SYMBOL_DECLARED | SYMBOL_INITIALIZED, 1, 0,
    2, 3, 1, LINK_USES, 0, 1, 1, LINK_INHERITS, 0,
    1, 3, 2, 5, 2, 3,
    1, 2, 0, 1,
    1, 0, 1, 2, 1,
};
// clang-format on

static void a_damaged_outline_is_refused_or_safe(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    guint refused = 0;
    for (guint round = 0; round < OUTLINES; round++) {
        g_autofree guint32 *numbers = g_memdup2(sound_outline, sizeof sound_outline);
        for (guint edits = MIN(round, 1 + round % 3); edits > 0; edits--) {
            guint at = pick(random, G_N_ELEMENTS(sound_outline));
            numbers[at] = round % 7 ? pick(random, 6) : g_rand_int(random);
        }
        g_autoptr(CallGraph) graph = call_graph_new();
        Source source = {.length = 8};
        g_autoptr(GArray) regions =
            outline_decode((Reader){.at = (const guint8 *)numbers, .left = sizeof sound_outline}, &source, graph);
        refused += !regions;
        assert_true(regions || round > 0);
        if (!regions)
            continue;
        call_graph_close(graph);
        guint reached = 0;
        FOR_ITEMS(const Symbol, symbol, call_graph_symbols(graph)) {
            g_autoptr(GPtrArray) family = symbol_family(symbol);
            assert_true(family->len <= call_graph_symbols(graph)->len);
            if (g_str_equal(symbol->id, "M:CD"))
                symbol_walk(symbol, enter_once, &reached);
        }
        if (round == 0)
            assert_true(reached & 1U << regions_owner(regions, 4)->number && !regions_owner(regions, 5));
    }
    assert_in_range(refused, OUTLINES / 10, OUTLINES - OUTLINES / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_closure_agrees_with_a_walk_for_each_test),
        cmocka_unit_test(a_return_type_matters_only_to_a_conversion),
        cmocka_unit_test(counts_stop_at_what_a_manifest_holds),
        cmocka_unit_test(a_damaged_outline_is_refused_or_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
