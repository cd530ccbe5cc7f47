#include "filter/groups.h"

#include <string.h>

#include "base/words.h"
#include "regex/regex_mutants.h"

#define LINQ_METHOD "linq."

// Stryker.NET also takes any part of a long name, and the first match counts.
static const struct {
    const char *name, *long_name;
} groups[] = {
    {"Statement", "statements"},
    {"Arithmetic", "arithmetic operators"},
    {"Block", "block statements"},
    {"Equality", "equality operators"},
    {"Boolean", "boolean literals"},
    {"Logical", "logical operators"},
    {"Assignment", "assignment statements"},
    {"Unary", "unary operators"},
    {"Update", "update operators"},
    {"Checked", "checked statements"},
    {"Linq", "linq methods"},
    {"String", "string literals"},
    {"Bitwise", "bitwise operators"},
    {"Initializer", "array initializer"},
    {"Regex", "regular expressions"},
    {"NullCoalescing", "null coalescing"},
    {"Math", "math methods"},
    {"StringMethod", "string method"},
    {"Conditional", "conditional operators"},
    {"CollectionExpression", "collection expressions"},
};

static gboolean is_operator_id(const char *name) {
    for (const Operator *maker = operators; maker->id; maker++)
        if (g_str_equal(maker->id, name))
            return TRUE;
    for (const RegexOperator *maker = regex_operators; maker->id; maker++)
        if (g_str_equal(maker->id, name))
            return TRUE;
    return FALSE;
}

static gboolean is_linq_method(const char *name) {
    for (const Operator *maker = operators; maker->id; maker++) {
        for (const Rule *rule = maker->rules; g_str_equal(maker->id, "linq") && rule->sets; rule++) {
            g_autofree char *methods = g_ascii_strdown(rule->from, -1);
            if (words_have(methods, name, strlen(name)))
                return TRUE;
        }
    }
    // Stryker.NET takes this name too, though neither tool mutates it.
    return g_str_equal(name, "distinct");
}

char *group_find(const char *words) {
    g_autofree char *name = g_strstrip(g_ascii_strdown(words, -1));
    for (gsize i = 0; i < G_N_ELEMENTS(groups); i++)
        if (g_ascii_strcasecmp(groups[i].name, name) == 0)
            return g_steal_pointer(&name);
    if (is_operator_id(name) || (g_str_has_prefix(name, LINQ_METHOD) && is_linq_method(name + strlen(LINQ_METHOD))))
        return g_steal_pointer(&name);
    for (gsize i = 0; *name && i < G_N_ELEMENTS(groups); i++)
        if (strstr(groups[i].long_name, name))
            return g_ascii_strdown(groups[i].name, -1);
    return NULL;
}

char *group_names(void) {
    GString *names = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(groups); i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", groups[i].name);
    return g_string_free(names, FALSE);
}

static gboolean is_in_group(const Mutation *mutation, const char *group) {
    if (g_str_has_prefix(group, LINQ_METHOD))
        return g_str_equal(mutation->operator_id, "linq") &&
               g_ascii_strcasecmp(mutation->old_word, group + strlen(LINQ_METHOD)) == 0;
    return g_str_equal(mutation->operator_id, group) ||
           (mutation->group && g_ascii_strcasecmp(mutation->group, group) == 0);
}

gboolean groups_have(const GPtrArray *names, const Mutation *mutation) {
    for (guint i = 0; i < names->len; i++)
        if (is_in_group(mutation, names->pdata[i]))
            return TRUE;
    return FALSE;
}
