#include "mutate/reference.h"

#include "mutate/operators.h"
#include "regex/regex_mutants.h"
#include "weave/budget.h"

static const char introduction[] =
    "# Operators\n\n"
    "`allele operators` prints this page. `--mutation-level` chooses among Basic, Standard, Advanced and Complete, "
    "and\n"
    "each level includes those before it. [Ignoring mutants](ignoring-mutants.md) tells how to leave some out.\n\n"
    "In a template, `$0` is the code, `$1` to `$3` are its parts and `$a` is its first argument. A name such as\n"
    "IfStatement is Roslyn's for that kind of code.\n";

static const char compile_errors[] =
    "\n## Edits that do not compile\n\n"
    "Such an edit is reported as CompileError, outside the score, and costs no other mutant its verdict. It is not\n"
    "reported at all where that was to be expected, and the compiler has confirmed it:\n\n"
    "- It needs an overload or an operator that does not exist, or a number that does not fit.\n"
    "- It changes the condition that gives a pattern variable or an `out` variable to later code.\n"
    "- It turns `1 or 2` into a pattern that nothing matches.\n"
    "- It removes the last `throw` of a function that has a result.\n";

static const char *level_of(RuleSets sets) {
    return sets & S1 ? "Basic" : sets & S2 ? "Standard" : sets & S3 ? "Advanced" : "Complete";
}

// `a` `b` `c`. The caller frees it, like the results of the next two.
static char *quote_words(const char *words) {
    g_auto(GStrv) list = g_strsplit(words, " ", -1);
    g_autofree char *joined = g_strjoinv("` `", list);
    return g_strconcat("`", joined, "`", NULL);
}

static char *describe_source(const Rule *rule) {
    return rule->from ? quote_words(rule->from) : g_strdup(kind_infos[rule->kind].name);
}

static char *describe_result(const Rule *rule) {
    if (rule->form == FORM_WORDS)
        return rule->to ? quote_words(rule->to) : g_strdup("each other");
    return rule->form == FORM_TEMPLATE ? g_strdelimit(g_strconcat("`", rule->to, "`", NULL), "@", '$')
                                       : g_strdup(rule->to);
}

static void append_row(GString *out, RuleSets level, const char *source, const char *result) {
    g_autoptr(GString) cells = g_string_new(NULL);
    g_string_printf(cells, "%s\t%s\t%s", level_of(level), source, result);
    g_string_replace(cells, "|", "\\|", 0);
    g_string_replace(cells, "\t", " | ", 0);
    g_string_append_printf(out, "| %s |\n", cells->str);
}

// The rewrites that are new at the level. Neighbours with one result share a row.
static void append_level(GString *out, const Operator *maker, RuleSets level, GHashTable *said) {
    g_autoptr(GString) sources = g_string_new(NULL);
    g_autofree char *shared = NULL;
    for (const Rule *rule = maker->rules; rule->sets; rule++) {
        g_autofree char *source = describe_source(rule);
        g_autofree char *result = describe_result(rule);
        if (!g_str_equal(level_of(rule->sets), level_of(level)) ||
            !g_hash_table_add(said, g_strconcat(source, result, NULL)))
            continue;
        if (shared && !g_str_equal(shared, result)) {
            append_row(out, level, sources->str, shared);
            g_string_truncate(sources, 0);
        }
        g_string_append_printf(sources, "%s%s", sources->len ? "; " : "", source);
        g_free(shared);
        shared = g_steal_pointer(&result);
    }
    if (shared)
        append_row(out, level, sources->str, shared);
}

static void append_operator(GString *out, const Operator *maker) {
    g_string_append_printf(out, "\n## %s\n\n", maker->id);
    if (maker->group)
        g_string_append_printf(out, "Group `%s`.%s", maker->group, *maker->limits ? " " : "\n\n");
    g_string_append_printf(out, "%s%s", maker->limits, *maker->limits ? "\n\n" : "");
    g_string_append(out, "| Level | Code | Becomes |\n|-|-|-|\n");
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (RuleSets level = S1; level <= F; level *= 2)
        append_level(out, maker, level, said);
}

static void append_limits(GString *out) {
    g_string_append_printf(
        out,
        "\n## Limits\n\n"
        "Most mutants share one build, each behind a switch. The others get a build of their own and face the whole\n"
        "suite in a new process, which is slower:\n\n"
        "- a mutant in a constant field, an enum, a parameter's default or an attribute;\n"
        "- a mutant that a generator or an analyzer reaches during the build;\n"
        "- those beyond %d nested switches, as in a sum of more terms than that;\n"
        "- those beyond %d at one switch, or beyond %d MB of copied code in one member.\n\n"
        "A mutant spans its whole expression, so the report of one long chain grows with the square of its length.\n"
        "A pattern of more than %d KB has no regex mutants.\n",
        MOST_NESTED_SWITCHES, MOST_MUTANTS_PER_SWITCH, MOST_COPIED_BYTES_PER_MEMBER >> 20,
        REGEX_MAX_PATTERN_BYTES >> 10);
}

char *reference_of_operators(void) {
    GString *out = g_string_new(introduction);
    for (const Operator *maker = operators; maker->id; maker++)
        append_operator(out, maker);
    g_string_append(out, "\nA mutant of a pattern has one of these ids:\n\n");
    for (const RegexOperator *maker = regex_operators; maker->id; maker++)
        g_string_append_printf(out, "- `%s`: %s\n", maker->id, maker->summary);
    append_limits(g_string_append(out, compile_errors));
    return g_string_free(out, FALSE);
}
