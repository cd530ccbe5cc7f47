// Turns proposed edits into mutants: drops those that break the pattern, merges twins and marks respellings.
#include "regex/regex_mutants.h"

#include "regex/rewrites.h"

static const struct {
    const char *from, *to, *reason;
} respellings[] = {
    {"{1}", "", "A quantifier of exactly one changes nothing."},
    {"{1,1}", "", "A quantifier of exactly one changes nothing."},
    {"{0,1}", "?", "{0,1} and ? are the same quantifier."},
    {"{1,}", "+", "{1,} and + are the same quantifier."},
    {"{0,}", "*", "{0,} and * are the same quantifier."},
};

// The pattern after the first `count` respellings. A quantifier that goes takes its lazy mark along.
static char *respell(const RegexSyntax *syntax, guint count) {
    GString *result = g_string_new(NULL);
    int copied = 0;
    for (int i = 0; i < (int)syntax->tokens->len; i++) {
        const RegexToken *token = regex_syntax_token(syntax, i);
        for (guint row = 0; row < count && token->kind == REGEX_QUANTIFIER; row++) {
            if (strncmp(syntax->text + token->start, respellings[row].from, token->middle - token->start) != 0)
                continue;
            g_string_append_len(result, syntax->text + copied, token->start - copied);
            g_string_append(result, respellings[row].to);
            copied = *respellings[row].to ? token->middle : token->end;
        }
    }
    return g_string_free(g_string_append(result, syntax->text + copied), FALSE);
}

// Names the last respelling that it takes to make the two equal.
static const char *find_trivial_reason(const RegexSyntax *original, const RegexSyntax *mutant) {
    const char *reason = NULL;
    for (guint count = G_N_ELEMENTS(respellings); count > 0; count--) {
        g_autofree char *before = respell(original, count);
        g_autofree char *after = respell(mutant, count);
        if (strcmp(before, after) != 0)
            break;
        reason = respellings[count - 1].reason;
    }
    return reason;
}

static void merge(RegexMutant *mutant, const RegexEdit *edit) {
    // The scan knows only the F set's operators, so their ids win.
    if (edit->in_frameshift_set && !mutant->in_frameshift_set)
        mutant->operator_id = edit->operator_id;
    mutant->in_frameshift_set |= edit->in_frameshift_set;
    if (!mutant->name)
        mutant->name = edit->name;
}

static void clear_mutant(gpointer mutant) {
    g_string_free(((RegexMutant *)mutant)->pattern, TRUE);
}

GArray *regex_mutants(const char *pattern, guint options) {
    GArray *mutants = g_array_new(FALSE, FALSE, sizeof(RegexMutant));
    g_array_set_clear_func(mutants, clear_mutant);
    size_t length = strlen(pattern);
    g_autoptr(RegexSyntax) original = length <= REGEX_MAX_PATTERN_BYTES ? regex_syntax_new(pattern, options) : NULL;
    if (!original)
        return mutants;

    g_autoptr(GArray) edits = regex_rewrites_propose(original);
    g_autoptr(GHashTable) indexes = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < edits->len; i++) {
        const RegexEdit *edit = &g_array_index(edits, RegexEdit, i);
        g_autoptr(GString) text = g_string_sized_new(length + strlen(edit->text) - (edit->end - edit->start));
        g_string_append_len(text, pattern, edit->start);
        g_string_append(g_string_append(text, edit->text), pattern + edit->end);
        gpointer index = NULL;
        if (g_hash_table_lookup_extended(indexes, text->str, NULL, &index)) {
            merge(&g_array_index(mutants, RegexMutant, GPOINTER_TO_UINT(index)), edit);
            continue;
        }
        g_autoptr(RegexSyntax) syntax = strcmp(text->str, pattern) != 0 ? regex_syntax_new(text->str, options) : NULL;
        if (!syntax)
            continue;
        g_hash_table_insert(indexes, text->str, GUINT_TO_POINTER(mutants->len));
        RegexMutant mutant = {edit->operator_id, edit->name, edit->in_frameshift_set,
                              find_trivial_reason(original, syntax), g_steal_pointer(&text)};
        g_array_append_val(mutants, mutant);
    }
    return mutants;
}

gboolean regex_is_valid(const char *pattern, guint options) {
    g_autoptr(RegexSyntax) syntax = regex_syntax_new(pattern, options);
    return syntax != NULL;
}
