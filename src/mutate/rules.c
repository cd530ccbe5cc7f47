#include "mutate/rules.h"

#include <string.h>

#include "base/words.h"

static gboolean is_binary(Kind kind) {
    return kind_infos[kind].precedence < PRECEDENCE_SWITCH && *kind_infos[kind].token;
}

gboolean rule_takes_kind(const Rule *rule, Kind kind) {
    return rule->kind == OtherKind ? is_binary(kind) && words_meet(rule->from, kind_infos[kind].token)
                                   : rule->kind == kind;
}

// The node whose token is the word that rules name: a member's name, or the node's own operator.
static const Node *word_holder(const Node *node) {
    if (node->kind == InvocationExpression)
        return node_called_name(node);
    return node->kind == SimpleMemberAccessExpression ? node_last_child(node) : node;
}

// The kind that a node has once its operator is swapped.
static Kind kind_with_token(Kind kind, const char *token) {
    for (Kind other = 0; *kind_infos[kind].token && other < KIND_COUNT; other++)
        if (g_str_equal(kind_infos[other].token, token) &&
            (is_binary(kind) ? is_binary(other) : kind_infos[other].precedence == kind_infos[kind].precedence))
            return other;
    return kind;
}

// a || b || c  =>  (a || b) && c
static Mutation *swap_binary(const Draft *draft, Kind kind) {
    const Node *node = draft->node;
    const Node *left = node + 1;
    const Node *right = left->after;
    Precedence precedence = kind_infos[kind].precedence;
    g_autoptr(GString) code = g_string_new(NULL);
    code_append_node(code, draft->tree, left, precedence);
    code_append_span(code, draft->tree, left->end, node->token_start);
    code_append(code, kind_infos[kind].token, strlen(kind_infos[kind].token));
    code_append_span(code, draft->tree, node->token_end, right->start);
    code_append_node(code, draft->tree, right, precedence == PRECEDENCE_ASSIGNMENT ? precedence : precedence + 1);
    return draft_replace(draft, node, code->str, precedence);
}

static void swap_words(const Draft *draft, const Node *holder) {
    g_autofree char *old = g_strndup(draft->tree->text + holder->token_start, holder->token_end - holder->token_start);
    g_auto(GStrv) words = g_strsplit(draft->rule->to ? draft->rule->to : draft->rule->from, " ", -1);
    for (char **word = words; *word; word++) {
        if (g_str_equal(*word, old))
            continue;
        Kind kind = kind_with_token(draft->node->kind, *word);
        Mutation *mutation = is_binary(kind) ? swap_binary(draft, kind)
                                             : draft_splice(draft, holder->token_start, holder->token_end, *word);
        GString *name = g_string_new(mutation->name);
        g_string_replace(name, "{L}", kind_infos[kind].name, 0);
        g_string_replace(name, "{A}", old, 0);
        g_string_replace(name, "{B}", *word, 0);
        g_free(mutation->name);
        g_free(mutation->change);
        mutation->name = g_string_free(name, FALSE);
        mutation->change = g_strdup_printf("%s => %s", old, *word);
        mutation->focus = holder->token_start;
        mutation->old_word = g_strdup(old);
    }
}

static const Node *template_part(const Node *node, char name) {
    if (name == 'a')
        return node_last_child(node_last_child(node) + 1);
    return name == '0' ? node : node_child(node, (guint)(name - '1'));
}

static void fill_template(const Draft *draft) {
    const char *template = draft->rule->to;
    Precedence precedence = draft->rule->precedence;
    g_autoptr(GString) code = g_string_new(NULL);
    for (const char *at = template; *at; at++) {
        if (!strchr("$@", *at) || !g_ascii_isalnum(at[1])) {
            g_string_append_c(code, *at);
            continue;
        }
        const Node *part = template_part(draft->node, at[1]);
        code_append_node(code, draft->tree, part, *at == '@' ? PRECEDENCE_PRIMARY : PRECEDENCE_ASSIGNMENT);
        if (at == template && !at[2])
            precedence = kind_infos[part->kind].precedence;
        at++;
    }
    draft_replace(draft, draft->node, code->str, precedence);
}

void rule_apply(const Draft *draft) {
    const Rule *rule = draft->rule;
    const Node *holder = word_holder(draft->node);
    if (rule->from && !(holder && words_have(rule->from, draft->tree->text + holder->token_start,
                                             holder->token_end - holder->token_start)))
        return;
    if ((draft->maker->guard && !draft->maker->guard(draft->tree, draft->node)) ||
        (rule->guard && !rule->guard(draft->tree, draft->node)))
        return;

    switch (rule->form) {
    case FORM_WORDS:
        swap_words(draft, holder);
        break;
    case FORM_TEMPLATE:
        fill_template(draft);
        break;
    case FORM_FUNCTION:
        rule->rewrite(draft);
        break;
    }
}
