#include "mutate/reference.h"

#include "mutate/operators.h"
#include "regex/regex_mutants.h"

static const char *level_of(RuleSets sets) {
    return sets & S1 ? "Basic" : sets & S2 ? "Standard" : sets & S3 ? "Advanced" : "Complete";
}

// `a` `b` `c`
static void append_words(GString *out, const char *words) {
    g_auto(GStrv) list = g_strsplit(words, " ", -1);
    for (char **word = list; *word; word++)
        g_string_append_printf(out, "%s`%s`", word == list ? "" : " ", *word);
}

// The caller frees it.
static char *describe(const Rule *rule) {
    GString *out = g_string_new(NULL);
    if (rule->from)
        append_words(out, rule->from);
    else
        g_string_append(out, kind_infos[rule->kind].name);
    if (rule->form == FORM_WORDS && !rule->to)
        return g_string_free(g_string_append(out, ", each to the others"), FALSE);
    g_string_append(out, rule->form == FORM_FUNCTION ? ": " : " to ");
    if (rule->form == FORM_WORDS)
        append_words(out, rule->to);
    else
        g_string_append_printf(out, rule->form == FORM_TEMPLATE ? "`%s`" : "%s", rule->to);
    g_string_replace(out, "@", "$", 0);
    return g_string_free(out, FALSE);
}

// One line for each level, with the rewrites that are new at it.
static void append_operator(GString *out, const Operator *maker) {
    g_string_append_printf(out, "\n## %s\n\n", maker->id);
    if (maker->group)
        g_string_append_printf(out, "Group `%s`.%s", maker->group, *maker->limits ? " " : "\n\n");
    g_string_append_printf(out, "%s%s", maker->limits, *maker->limits ? "\n\n" : "");
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (RuleSets level = S1; level <= F; level *= 2) {
        gboolean has_line = FALSE;
        for (const Rule *rule = maker->rules; rule->sets; rule++) {
            g_autofree char *rewrite = g_str_equal(level_of(rule->sets), level_of(level)) ? describe(rule) : NULL;
            if (!rewrite || !g_hash_table_add(said, g_strdup(rewrite)))
                continue;
            if (!has_line)
                g_string_append_printf(out, "- **%s**: ", level_of(level));
            g_string_append_printf(out, "%s%s", has_line ? "; " : "", rewrite);
            has_line = TRUE;
        }
        g_string_append(out, has_line ? ".\n" : "");
    }
}

char *reference_of_operators(void) {
    GString *out =
        g_string_new("# Operators\n\n`allele operators` prints this page. Each level includes those before it: "
                     "Basic, Standard, Advanced, Complete.\nIn a template, `$0` is the code, `$1` to `$3` are its "
                     "parts and `$a` is its first argument.\nA name such as IfStatement is Roslyn's for that "
                     "kind of code.\n");
    for (const Operator *maker = operators; maker->id; maker++)
        append_operator(out, maker);
    g_string_append(out, "\nA mutant of a pattern has one of these ids:\n\n");
    for (const RegexOperator *maker = regex_operators; maker->id; maker++)
        g_string_append_printf(out, "- `%s`: %s\n", maker->id, maker->summary);
    return g_string_free(out, FALSE);
}
