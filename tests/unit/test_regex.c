// Tests the mutants of patterns. tests/e2e/test_regex.py holds the parser against .NET itself.
#include "regex/regex_mutants.h"
#include "regex/syntax.h"

#include <setjmp.h>

#include <cmocka.h>

enum { N = REGEX_EXPLICIT_CAPTURE, X = REGEX_IGNORE_WHITESPACE, ECMA = REGEX_ECMASCRIPT };

typedef struct {
    const char *operator_id, *pattern;
    const char *mutants; // each of the operator, after the sets that make it
    guint options;
} Case;

// clang-format off
static const Case cases[] = {
    {"anchor", "^a$", "FS:a$ FS:^a", 0},
    {"anchor", "\\Aa\\z\\Z", "FS:a\\z\\Z FS:\\Aa\\Z FS:\\Aa\\z", 0},
    {"anchor", "\\ba", "S:a F:\\Ba", 0},
    {"anchor", "\\Ba", "S:a F:\\ba", 0},
    {"anchor", "\\Ga", "S:a", 0},
    {"anchor", "^^a", "FS:^a", 0},
    {"anchor", "^*a", "", 0},
    {"anchor", "[$^\\b]\\$(?#^)", "", 0},
    {"anchor", "a#$", "FS:a#", 0},
    {"anchor", "a#$", "", X},
    {"anchor", "(?x)a#$", "", 0},
    {"anchor", "(?x:a)#$", "FS:(?x:a)#", 0},
    {"anchor", "(?-x)#$", "FS:(?-x)#", X},

    {"quantifier", "a*", "F:a+ S:a{1,} FS:a*?", 0},
    {"quantifier", "a+", "F:a* S:a{0,} S:a{2,} FS:a+?", 0},
    {"quantifier", "a?", "FS:a S:a{1,1} S:a{0,0} S:a{0,2} FS:a??", 0},
    {"quantifier", "a*?", "F:a+? S:a{1,}? F:a*", 0},
    {"quantifier", "a??", "FS:a S:a{1,1}? S:a{0,0}? S:a{0,2}? F:a?", 0},
    {"quantifier", "a{2}", "F:a{1} F:a{3} S:a{2}?", 0},
    {"quantifier", "a{0}?", "F:a{1}?", 0},
    {"quantifier", "a{2,}", "FS:a{1,} FS:a{3,} FS:a{2,}?", 0},
    {"quantifier", "a{2,5}", "FS:a{1,5} FS:a{3,5} FS:a{2,4} FS:a{2,6} FS:a{2,5}?", 0},
    {"quantifier", "a{2,2}", "FS:a{1,2} FS:a{2,3} FS:a{2,2}?", 0},
    {"quantifier", "a{0,0}?", "FS:a{0,1}? F:a{0,0}", 0},
    {"quantifier", "a{2147483647}?", "F:a{2147483646}?", 0},
    {"quantifier", "a*\t?", "F:a+\t? S:a{1,}\t? F:a*\t", X},
    {"quantifier", "a{,2}b{x}c{1[*]\\+", "", 0},

    {"quantifier-removal", "a*b+?", "S:ab+? S:a*b", 0},
    {"quantifier-removal", "(ab){2,3}?", "S:(ab)", 0},
    {"quantifier-removal", "a+(?#c)?", "S:a", 0},

    {"group", "(a)", "FS:(?:a)", 0},
    {"group", "(?:a)", "F:(a)", 0},
    {"group", "(?<n>a)(?'m'b)", "F:(?:a)(?'m'b) F:(?<n>a)(?:b)", 0},
    {"group", "(?<n>a)(?<m-n>b)(?<-n>c)", "", 0},
    {"group", "(a)\\1", "", 0},
    {"group", "(?>a)(?i:b)[(]\\(", "", 0},
    {"group", "(?(a)(b))", "FS:(?(a)(?:b))", 0},
    {"group", "(a)(?:b)(?<n>c)", "F:(a)(?:b)(?:c)", N},
    {"group", "(?n:(a))(b)", "FS:(?n:(a))(?:b)", 0},

    {"alternation", "a|b|c", "F:b|c F:b|a|c F:a|c F:a|c|b F:a|b", 0},
    {"alternation", "x(a|bc)y", "F:x(bc)y F:x(bc|a)y F:x(a)y", 0},
    {"alternation", "a|", "F: F:|a F:a", 0},
    {"alternation", "a|a", "F:a", 0},
    {"alternation", "(a)|\\1", "F:\\1|(a) F:(a)", 0},
    {"alternation", "a|b#c", "F:b#c F:b|a#c F:a#c", X},
    {"alternation", "(a)(?(1)b|c)(?(d)e|f)[|]\\|", "", 0},
    {"alternation", "(?(a)(b|c)|d)", "F:(?(a)(c)|d) F:(?(a)(c|b)|d) F:(?(a)(b)|d)", 0},

    {"class", "[a]", "FS:[^a]", 0},
    {"class", "[^a][b]", "FS:[a][b] FS:[^a][^b]", 0},
    {"class", "[^]", "", ECMA},
    {"class", "[]\\n]", "FS:[^]\\n] FS:[\\n] FS:[]]", 0},
    {"class", "[é😀]", "FS:[^é😀] FS:[😀] FS:[é]", 0},
    {"class", "[\\p{L}_]", "FS:[^\\p{L}_] S:[_] FS:[\\p{L}]", 0},
    {"class", "[b-y]", "FS:[^b-y] FS:[a-y] S:[c-y] S:[b-x] FS:[b-z]", 0},
    {"class", "[0-9_]", "FS:[^0-9_] S:[_] S:[1-9_] F:[/-9_] S:[0-8_] F:[0-:_] FS:[0-9]", 0},
    {"class", "[b-b]", "FS:[^b-b] FS:[a-b] FS:[b-c]", 0},
    {"class", "[A-Z]", "FS:[^A-Z] S:[B-Z] F:[@-Z] S:[A-Y] F:[A-\\[]", 0},
    {"class", "[_-~]", "FS:[^_-~] F:[_-\\x7F]", 0},
    {"class", "[!-,]", "FS:[^!-,] F:[ -,]", 0},
    {"class", "[\\0-\\uFFFF]", "FS:[^\\0-\\uFFFF] S:[\\x01-\\uFFFF] S:[\\0-\\uFFFE]", 0},
    {"class", "[a-[b]]", "FS:[^a-[b]] FS:[a-[^b]]", 0},
    {"class", "\\d", "FS:\\D F:\\w F:\\W F:\\s F:\\S", 0},
    {"class", "[\\Wa]", "FS:[^\\Wa] S:[a] FS:[\\wa] F:[\\da] F:[\\Da] F:[\\sa] F:[\\Sa] FS:[\\W]", 0},
    {"class", ".", "F:[\\s\\S]", 0},
    {"class", "[.]", "FS:[^.]", 0},
    {"class", "[\\s\\S]", "FS:[^\\s\\S] F:. S:[\\S] FS:[\\S\\S] F:[\\d\\S] F:[\\D\\S] F:[\\w\\S] F:[\\W\\S] "
                          "S:[\\s] FS:[\\s\\s] F:[\\s\\d] F:[\\s\\D] F:[\\s\\w] F:[\\s\\W]", 0},

    {"class-any", "[^a-z]", "S:[\\w\\W]", 0},
    {"class-any", "\\d\\S", "S:[\\d\\D]\\S S:\\d[\\S\\s]", 0},
    {"class-any", "[\\w\\W]", "", 0},

    {"class-literal", "\\d[\\S]", "S:d[\\S] S:\\d[S]", 0},
    {"class-literal", "\\\\d\\n", "", 0},

    {"subtraction", "[a-z-[ei]]", "S:[ei] S:[a-z]", 0},
    {"subtraction", "[a-z_-[ei]]", "S:[a-z_]", 0},
    {"subtraction", "[a-[b-[c]]]", "S:[b-[c]] S:[a] S:[a-[c]] S:[a-[b]]", 0},
    {"subtraction", "[-[a]]", "", 0},

    {"unicode", "\\p{L}[\\P{IsGreek}]", "S:\\P{L}[\\P{IsGreek}] S:\\p{L}[\\p{IsGreek}]", 0},

    {"escape", "a\\.b", "F:a.b", 0},
    {"escape", "[\\.]\\\\.\\*", "", 0},

    {"lookaround", "(?=a)(?!b)", "FS:(?!a)(?!b) FS:(?=a)(?=b)", 0},
    {"lookaround", "(?<=a)(?<!b)", "FS:(?<!a)(?<!b) FS:(?<=a)(?<=b)", 0},
    {"lookaround", "(?(?=a)b|c)", "FS:(?(?!a)b|c)", 0},

    {"backreference", "(a)(b)(c)\\2", "F:(a)(b)(c)\\1 F:(a)(b)(c)\\3", 0},
    {"backreference", "\\1(?<n>a)(b)", "F:\\2(?<n>a)(b)", 0},
    {"backreference", "(a)\\1", "", 0},
    {"backreference", "(?<9>a)\\9", "", 0},
    {"backreference", "(a)(b)\\k<1>\\11[\\1]", "", 0},
    {"backreference", "(a)(b)\\11", "F:(a)(b)\\21", ECMA},
    {"backreference", "\\1(a)(b)", "", ECMA},
};

// A pattern, a mutant of it, and its name.
static const char *const names[][3] = {
    {"^a", "a", "Regex anchor removal mutation"},
    {"a+", "a{2,}", "Regex greedy quantifier quantity mutation"},
    {"a+", "a+?", "Regex greedy quantifier to reluctant quantifier modification"},
    {"a?", "a", "Regex quantifier removal mutation"},
    {"(a)", "(?:a)", "Regex capturing group to non-capturing group modification"},
    {"[a]", "[^a]", "Regex character class negation mutation"},
    {"[ab]", "[a]", "Regex character class child removal"},
    {"[a-c]", "[a-d]", "Regex character class range modification"},
    {"\\d", "\\D", "Regex character class shorthand negation mutation"},
    {"[a]", "[\\w\\W]", "Regex character class to \"[\\w\\W]\" change"},
    {"\\d", "[\\d\\D]", "Regex predefined character class to character class with its negation change"},
    {"\\d", "d", "Regex predefined character class nullification"},
    {"[a-[b]]", "[a]", "Regex character class subtraction removal"},
    {"[a-[b]]", "[b]", "Regex character class subtraction replacement"},
    {"\\p{L}", "\\P{L}", "Regex Unicode character class negation mutation"},
    {"(?=a)", "(?!a)", "Regex greedy quantifier quantity mutation"},
};

// A pattern, a mutant of it, and why that is trivial.
static const char *const trivial_reasons[][3] = {
    {"a{1}", "a", "A quantifier of exactly one changes nothing."},
    {"a{1,1}", "a{1,1}?", "A quantifier of exactly one changes nothing."},
    {"a?|a{0,1}", "a{0,1}|a?", "{0,1} and ? are the same quantifier."},
    {"a+|a{1,}", "a{1,}|a+", "{1,} and + are the same quantifier."},
    {"a*|a{0,}", "a{0,}|a*", "{0,} and * are the same quantifier."},
    {"a*", "a{1,}", NULL},
    {"a{1}", "a{2}", NULL},
    {"a{1,}", "a{1,}?", NULL},
    {"a{11}", "a", NULL},
};

static const char *const broken[] = {
    "(a", "a)", "[a", "[]", "*a", "a**", "a{2,1}", "a{2147483648}", "(?i)*", "(?)", "(?#a", "a\\", "\\q", "\\x4",
    "\\c1", "\\1", "\\k<a>", "\\p{Greek}", "[b-a]", "[a-\\d]", "[a-[b]c]", "[😀-😎]", "(?<0>a)", "(?<a-b>a)",
    "(?(1)a)", "(?(a)b|c|d)", "(?(a)*)", "^\xFF",
};
// clang-format on

static void each_operator_makes_its_mutants(void **state G_GNUC_UNUSED) {
    guint wrong = 0;
    for (const Case *c = cases; c < cases + G_N_ELEMENTS(cases); c++) {
        g_autoptr(GArray) mutants = regex_mutants(c->pattern, c->options);
        g_autoptr(GString) found = g_string_new(NULL);
        for (guint i = 0; i < mutants->len; i++) {
            const RegexMutant *mutant = &g_array_index(mutants, RegexMutant, i);
            if (g_str_equal(mutant->operator_id + strlen("regex-"), c->operator_id))
                g_string_append_printf(found, "%s%s%s:%s", found->len ? " " : "", mutant->in_frameshift_set ? "F" : "",
                                       mutant->name ? "S" : "", mutant->pattern->str);
        }
        if (!regex_is_valid(c->pattern, c->options) || !g_str_equal(found->str, c->mutants)) {
            print_error("%s of %s\n  expected %s\n  found    %s\n", c->operator_id, c->pattern, c->mutants, found->str);
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}

static void operators_and_cases_cover_each_other(void **state G_GNUC_UNUSED) {
    guint covered = 0;
    for (const RegexOperator *listed = regex_operators; listed->id; listed++) {
        guint before = covered;
        for (guint i = 0; i < G_N_ELEMENTS(cases); i++)
            covered += g_str_equal(listed->id + strlen("regex-"), cases[i].operator_id);
        assert_true(covered > before);
    }
    assert_int_equal(covered, G_N_ELEMENTS(cases));
}

// The result has no pattern.
static RegexMutant find_mutant(const char *pattern, const char *changed) {
    g_autoptr(GArray) mutants = regex_mutants(pattern, 0);
    for (guint i = 0; i < mutants->len; i++) {
        const RegexMutant *mutant = &g_array_index(mutants, RegexMutant, i);
        if (g_str_equal(mutant->pattern->str, changed))
            return (RegexMutant){.name = mutant->name, .trivial_reason = mutant->trivial_reason};
    }
    fail_msg("%s has no mutant %s", pattern, changed);
    return (RegexMutant){0};
}

static void names_are_strykers(void **state G_GNUC_UNUSED) {
    for (guint i = 0; i < G_N_ELEMENTS(names); i++)
        assert_string_equal(find_mutant(names[i][0], names[i][1]).name, names[i][2]);
}

static void respelled_quantifiers_are_trivial(void **state G_GNUC_UNUSED) {
    for (guint i = 0; i < G_N_ELEMENTS(trivial_reasons); i++) {
        const char *const *row = trivial_reasons[i];
        if (g_strcmp0(find_mutant(row[0], row[1]).trivial_reason, row[2]) != 0)
            fail_msg("%s => %s has the wrong reason", row[0], row[1]);
    }
}

static guint count_mutants(const char *pattern, guint options) {
    g_autoptr(GArray) mutants = regex_mutants(pattern, options);
    return mutants->len;
}

static void broken_patterns_have_no_mutants(void **state G_GNUC_UNUSED) {
    for (guint i = 0; i < G_N_ELEMENTS(broken); i++)
        if (regex_is_valid(broken[i], 0) || count_mutants(broken[i], 0))
            fail_msg("%s was accepted", broken[i]);
    assert_int_equal(count_mutants("^a", ECMA | X), 0);
    assert_int_equal(count_mutants("^(?=a)", REGEX_NON_BACKTRACKING), 0);
}

static void length_is_limited(void **state G_GNUC_UNUSED) {
    g_autofree char *pattern = g_strnfill(REGEX_MAX_PATTERN_BYTES + 1, 'a');
    pattern[1] = '$';
    assert_true(regex_is_valid(pattern, 0));
    assert_int_equal(count_mutants(pattern, 0), 0);
    assert_int_equal(count_mutants(pattern + 1, 0), 1);
}

static void deep_nesting_needs_no_stack(void **state G_GNUC_UNUSED) {
    static const char *const shapes[][3] = {{"(", "a", ")"}, {"(?(a)", "b", ")"}, {"[a-", "[b]", "]"}};
    enum { DEPTH = 100000 };
    for (guint i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_autoptr(GString) pattern = g_string_new(NULL);
        for (int at = -DEPTH; at <= DEPTH; at++)
            g_string_append(pattern, shapes[i][(at >= 0) + (at > 0)]);
        assert_true(regex_is_valid(pattern->str, 0));
        assert_false(regex_is_valid(g_string_truncate(pattern, pattern->len - 1)->str, 0));
    }
}

static void random_patterns_have_sound_mutants(void **state G_GNUC_UNUSED) {
    static const guint options[] = {0, N, X, ECMA, REGEX_NON_BACKTRACKING};
    g_auto(GStrv) pieces =
        g_strsplit("a z 0 é 😀 \xF0 \t \n # ^ $ . | * + ? {1} {2,3} { , } ( ) ) (a) (?: (?<n> (?= (?( "
                   "(?x) (?# [ ] ] [a-z] [^ - -[ \\ \\1 \\b \\d \\. \\k<n> \\p{L} \\x41",
                   " ", -1);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int piece_count = (int)g_strv_length(pieces);
    guint total = 0;
    for (guint round = 0; round < 10000; round++) {
        guint chosen = options[round % G_N_ELEMENTS(options)];
        g_autoptr(GString) built = g_string_new(NULL);
        for (int left = g_rand_int_range(random, 0, 10); left > 0; left--)
            g_string_append(built, pieces[g_rand_int_range(random, 0, piece_count)]);
        // Without spare room, so that the sanitizer sees a read past the end.
        g_autofree char *pattern = g_strdup(built->str);
        g_autoptr(GArray) mutants = regex_mutants(pattern, chosen);
        g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
        g_hash_table_add(seen, pattern);
        assert_true(mutants->len == 0 || regex_is_valid(pattern, chosen));
        for (guint i = 0; i < mutants->len; i++) {
            const RegexMutant *mutant = &g_array_index(mutants, RegexMutant, i);
            GString *text = mutant->pattern;
            if (!regex_is_valid(text->str, chosen) || !g_hash_table_add(seen, text->str) ||
                strlen(text->str) != text->len || !(mutant->name || mutant->in_frameshift_set))
                fail_msg("%s => %s, with options %u", pattern, text->str, chosen);
        }
        total += mutants->len;
    }
    assert_true(total > 5000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_operator_makes_its_mutants),
        cmocka_unit_test(operators_and_cases_cover_each_other),
        cmocka_unit_test(names_are_strykers),
        cmocka_unit_test(respelled_quantifiers_are_trivial),
        cmocka_unit_test(broken_patterns_have_no_mutants),
        cmocka_unit_test(length_is_limited),
        cmocka_unit_test(deep_nesting_needs_no_stack),
        cmocka_unit_test(random_patterns_have_sound_mutants),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
