#include "mutate/rewrites.h"

#include <string.h>

#include "base/words.h"

// x is A or B  =>  x is not (A or B)        x is not A  =>  x is A
void rewrite_is_pattern(const Draft *draft) {
    const Node *pattern = node_last_child(draft->node);
    g_autoptr(GString) code = g_string_new(NULL);
    if (pattern->kind == NotPattern) {
        code_append_node(code, draft->tree, pattern + 1, PRECEDENCE_ASSIGNMENT);
    } else {
        g_string_append(code, "not ");
        code_append_node(code, draft->tree, pattern, PRECEDENCE_UNARY);
    }
    draft_splice(draft, pattern->start, pattern->end, code->str);
}

// if (c)  =>  if (!(c))
void rewrite_negated_condition(const Draft *draft) {
    const Node *condition = draft->node->kind == DoStatement ? node_last_child(draft->node) : draft->node + 1;
    if (node_unwrapped(condition)->kind == LogicalNotExpression)
        return;
    g_autofree char *code =
        g_strdup_printf("!(%.*s)", (int)(condition->end - condition->start), draft->tree->text + condition->start);
    draft_replace(draft, condition, code, PRECEDENCE_UNARY);
}

// (a + b) * c  =>  a + b * c
void rewrite_without_parentheses(const Draft *draft) {
    const Node *group = draft->node;
    const Node *product = group->parent;
    g_autoptr(GString) code = g_string_new(NULL);
    code_append_span(code, draft->tree, product->start, group->start);
    code_append_node(code, draft->tree, group + 1, PRECEDENCE_ASSIGNMENT);
    code_append_span(code, draft->tree, group->end, product->end);
    draft_replace(draft, product, code->str, PRECEDENCE_ADDITIVE);
}

// s.ToUpper(culture)  =>  s.ToUpperInvariant()
void rewrite_invariant_case(const Draft *draft) {
    const Node *name = node_called_name(draft->node);
    gboolean is_upper = node_token_is(draft->tree, name, "ToUpper");
    draft_splice(draft, name->start, draft->node->end, is_upper ? "ToUpperInvariant()" : "ToLowerInvariant()");
}

// s.Trim()  =>  ""        s?.Trim()  =>  ""
void rewrite_call_to_constant(const Draft *draft) {
    const Node *call = draft->node;
    while (node_is(call->parent, ConditionalAccessExpression) && call != call->parent + 1)
        call = call->parent;
    if (draft->tree->text[call->start] != '.')
        draft_replace(draft, call, draft->rule->to, PRECEDENCE_PRIMARY);
}

// new T { a, b }  =>  new T {}
void rewrite_empty_initializer(const Draft *draft) {
    const Node *initializer = node_last_child(draft->node);
    if (node_is(initializer, ArrayInitializerExpression, CollectionInitializerExpression,
                ObjectInitializerExpression) &&
        node_child(initializer, 0))
        draft_splice(draft, initializer->start, initializer->end, "{}");
}

// int F(out int x) { ... }  =>  int F(out int x) { x = default; return default; }
void rewrite_empty_block(const Draft *draft) {
    const Node *function = draft->node->parent;
    g_autoptr(GString) code = g_string_new("{");
    if (node_is_function(function)) {
        // A reference has no default.
        if (function->flags & NODE_REF)
            return;
        const Node *parameters = node_child_of_kind(function, ParameterList);
        if (parameters) {
            FOR_CHILDREN(parameter, parameters)
                if (parameter->flags & NODE_OUT)
                    g_string_append_printf(code, " %.*s = default;",
                                           (int)(parameter->token_end - parameter->token_start),
                                           draft->tree->text + parameter->token_start);
        }
        if (node_find(function, node_is_yield))
            g_string_append(code, " yield break;");
        if (function_has_result(function))
            g_string_append(code, " return default;");
    }
    g_string_append(code, code->len > 1 ? " }" : "}");
    draft_replace(draft, draft->node, code->str, PRECEDENCE_PRIMARY);
}

// Takes one of the commas beside it too.
static void drop_argument(const Draft *draft, const Node *argument) {
    const Node *previous = NULL;
    FOR_CHILDREN(other, argument->parent)
        previous = other < argument ? other : previous;
    const Node *next = node_next_sibling(argument);
    draft_splice(draft, previous ? previous->end : argument->start, next && !previous ? next->start : argument->end,
                 "");
}

// n.ToString(format, culture)  =>  n.ToString(format)
void rewrite_without_format_provider(const Draft *draft) {
    FOR_CHILDREN(argument, node_last_child(draft->node)) {
        if (words_meet(argument->type->roles, "IFormatProvider") && !(argument->flags & NODE_PARAMS)) {
            drop_argument(draft, argument);
            return;
        }
    }
}

// new HashSet<string>(items, comparer)  =>  new HashSet<string>(items)
void rewrite_without_comparer(const Draft *draft) {
    const Node *arguments = node_child_of_kind(draft->node, ArgumentList);
    const Node *last = arguments ? node_last_child(arguments) : NULL;
    if (last && last[1].kind != NameColon && !(last->flags & NODE_PARAMS) &&
        words_meet(last->type->roles, "StringComparer IComparer`1 IEqualityComparer`1"))
        drop_argument(draft, last);
}

// RegexOptions.Multiline  =>  RegexOptions.None, RegexOptions.Multiline | RegexOptions.IgnoreCase, ...
void rewrite_regex_options(const Draft *draft) {
    static const char *const toggles[] = {"IgnoreCase",      "CultureInvariant",        "Multiline",  "Singleline",
                                          "ExplicitCapture", "IgnorePatternWhitespace", "RightToLeft"};
    const Node *first = draft->node;
    while (first->kind != SimpleMemberAccessExpression)
        first++;
    g_autofree char *type = g_strndup(draft->tree->text + first->start, node_last_child(first)->start - first->start);

    for (gsize i = 0; i < G_N_ELEMENTS(toggles); i++) {
        g_autoptr(GString) code = g_string_new(NULL);
        gboolean was_on = FALSE;
        for (const Node *part = first; part < draft->node->after; part++) {
            if (part->kind != SimpleMemberAccessExpression || part->parent->kind == SimpleMemberAccessExpression)
                continue;
            const char *flag = strrchr(part->symbol, '.') + 1;
            was_on |= g_str_equal(flag, toggles[i]);
            if (!g_str_equal(flag, toggles[i]) && !g_str_equal(flag, "None"))
                g_string_append_printf(code, "%s%s%s", code->len ? " | " : "", type, flag);
        }
        if (!was_on || !code->len)
            g_string_append_printf(code, "%s%s%s", code->len ? " | " : "", type, was_on ? "None" : toggles[i]);
        draft_replace(draft, draft->node, code->str, strchr(code->str, '|') ? PRECEDENCE_BIT_OR : PRECEDENCE_PRIMARY);
    }
}
