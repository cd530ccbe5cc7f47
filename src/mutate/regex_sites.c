#include "mutate/regex_sites.h"

#include <string.h>

#include "base/words.h"
#include "regex/regex_mutants.h"

static gboolean takes_pattern(const Tree *tree, const Node *node) {
    if (node->kind != Attribute)
        return g_str_has_prefix(node->symbol, "System.Text.RegularExpressions.Regex.");
    const Node *name = node[1].kind == QualifiedName ? node_last_child(node + 1) : node + 1;
    return words_have("GeneratedRegex GeneratedRegexAttribute RegularExpression RegularExpressionAttribute",
                      tree->text + name->start, name->end - name->start);
}

// The value that is passed for a parameter, or NULL.
static const Node *argument_for(const Node *call, const char *parameter) {
    const Node *arguments = node_child_of_kind(call, call->kind == Attribute ? AttributeArgumentList : ArgumentList);
    if (!arguments)
        return NULL;
    FOR_CHILDREN(argument, arguments)
        if (g_str_equal(argument->symbol, parameter))
            return node_last_child(argument);
    return NULL;
}

// The literal of the constant that `use` names, if this file declares it; or else `use` itself.
static const Node *literal_behind(const Tree *tree, const Node *use) {
    const Node *name = use->kind == SimpleMemberAccessExpression ? node_last_child(use) : use;
    if (name->kind != IdentifierName)
        return use;
    g_autofree char *word = g_strndup(tree->text + name->token_start, name->token_end - name->token_start);
    // The nearest scope first, as a local constant may have namesakes in other members.
    for (const Node *scope = use->parent; scope; scope = scope->parent)
        for (const Node *node = scope; node < scope->after; node++)
            if (node->kind == VariableDeclarator && (node->parent->parent->flags & NODE_CONST) &&
                node_token_is(tree, node, word) && node[2].kind == StringLiteralExpression &&
                g_str_equal(node[2].value, use->value))
                return node + 2;
    return use;
}

static gboolean is_printable(const char *text) {
    for (; *text; text = g_utf8_next_char(text))
        if (!g_unichar_isprint(g_utf8_get_char(text)))
            return FALSE;
    return TRUE;
}

// In the style of the literal that it replaces, where that style can hold it. The caller frees it.
static char *literal_like(const char *model, const char *value) {
    gsize quotes = strspn(model, "\"");
    gboolean is_plain = is_printable(value);
    if (quotes >= 3 && is_plain && *value && !strchr(value, '"'))
        return g_strdup_printf("%.*s%s%.*s", (int)quotes, model, value, (int)quotes, model);

    gboolean is_verbatim = is_plain && quotes != 1;
    GString *literal = g_string_new(is_verbatim ? "@\"" : "\"");
    for (const char *at = value; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        const char *named = character < 0x80 ? strchr("\\\"\n\r\t", *at) : NULL;
        if (is_verbatim && character == '"')
            g_string_append(literal, "\"\"");
        else if (!is_verbatim && named)
            g_string_append_printf(literal, "\\%c", *at == '\n' ? 'n' : *at == '\r' ? 'r' : *at == '\t' ? 't' : *at);
        else if (!g_unichar_isprint(character))
            g_string_append_printf(literal, character > 0xffff ? "\\U%08x" : "\\u%04x", character);
        else
            g_string_append_unichar(literal, character);
    }
    return g_string_free(g_string_append_c(literal, '"'), FALSE);
}

void rewrite_regex(const Draft *draft) {
    const Node *call = draft->node;
    const Node *pattern = takes_pattern(draft->tree, call) ? argument_for(call, "pattern") : NULL;
    const Node *options = pattern ? argument_for(call, "options") : NULL;
    if (!pattern || !(pattern->flags & NODE_CONSTANT) || (options && !(options->flags & NODE_CONSTANT)))
        return;
    const Node *target = literal_behind(draft->tree, pattern);
    gboolean is_stryker_site = pattern->kind == StringLiteralExpression &&
                               node_is(call, ObjectCreationExpression, ImplicitObjectCreationExpression);
    g_autoptr(GArray) mutants =
        regex_mutants(pattern->value, options ? (guint)g_ascii_strtoull(options->value, NULL, 10) : 0);

    for (guint i = 0; i < mutants->len; i++) {
        const RegexMutant *mutant = &g_array_index(mutants, RegexMutant, i);
        gboolean is_named = (draft->sets & S3) && is_stryker_site && mutant->name;
        if (!is_named && !((draft->sets & F) && mutant->in_frameshift_set))
            continue;
        g_autofree char *literal = literal_like(draft->tree->text + target->start, mutant->pattern->str);
        Mutation *mutation = draft_replace(draft, target, literal, PRECEDENCE_PRIMARY);
        g_free(mutation->name);
        g_free(mutation->change);
        mutation->operator_id = mutant->operator_id;
        mutation->name = g_strdup(is_named ? mutant->name : mutant->operator_id);
        mutation->change = g_strdup_printf("pattern '%s' => '%s'", pattern->value, mutant->pattern->str);
        g_strdelimit(mutation->change, "\r\n\t", ' ');
        mutation->ignored = g_strdup(mutant->trivial_reason);
    }
}
