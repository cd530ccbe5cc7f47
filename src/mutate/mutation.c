#include "mutate/mutation.h"

#include <string.h>

#include "base/words.h"
#include "compiler/lines.h"

enum { LONGEST_QUOTE = 48 };

void mutation_free(Mutation *self) {
    g_free(self->replacement);
    g_free(self->name);
    g_free(self->change);
    g_free(self->old_word);
    g_free(self->ignored);
    g_free(self);
}

static gboolean would_fuse(char last, char next) {
    return (words_is_letter(last) && words_is_letter(next)) || (last == next && last && strchr("+-&|\"", last)) ||
           (last == '/' && next == '*');
}

void code_append(GString *code, const char *text, gsize length) {
    if (code->len && length && would_fuse(code->str[code->len - 1], *text))
        g_string_append_c(code, ' ');
    g_string_append_len(code, text, (gssize)length);
}

void code_append_span(GString *code, const Tree *tree, guint start, guint end) {
    code_append(code, tree->text + start, end - start);
}

void code_append_node(GString *code, const Tree *tree, const Node *node, Precedence needed) {
    gboolean wrap = kind_infos[node->kind].precedence < needed;
    g_string_append(code, wrap ? "(" : "");
    code_append_span(code, tree, node->start, node->end);
    g_string_append(code, wrap ? ")" : "");
}

// On one line, and cut short if it is long.
static void append_quote(GString *quote, const char *text, gsize length) {
    gsize limit = quote->len + LONGEST_QUOTE;
    for (const char *at = text; at < text + length; at++) {
        if (quote->len >= limit && (*at & 0xc0) != 0x80) {
            g_string_append(quote, "...");
            return;
        }
        if (!g_ascii_isspace(*at))
            g_string_append_c(quote, *at);
        else if (at > text && !g_ascii_isspace(at[-1]))
            g_string_append_c(quote, ' ');
    }
}

static char *describe_change(const Tree *tree, const Node *target, const char *text) {
    GString *change = g_string_new(NULL);
    append_quote(change, tree->text + target->start, target->end - target->start);
    g_string_append(change, " => ");
    const char *result = g_str_equal(text, ";") ? "(removed)" : text;
    append_quote(change, result, strlen(result));
    return g_string_free(change, FALSE);
}

static char *name_of(const Draft *self) {
    const char *pattern = self->rule->name ? self->rule->name : self->maker->name;
    GString *name = g_string_new(self->sets & STRYKER ? pattern : self->maker->id);
    g_string_replace(name, "{K}", kind_infos[self->node->kind].name, 0);
    const Node *called = self->node->kind == InvocationExpression ? node_called_name(self->node) : NULL;
    if (called) {
        g_autofree char *method =
            g_strndup(self->tree->text + called->token_start, called->token_end - called->token_start);
        g_string_replace(name, "{A}", method, 0);
    }
    return g_string_free(name, FALSE);
}

// A switch leaves the code after it on its own lines. Where the program can tell, the text edit must do so too.
static void keep_lines(GString *replacement, const Tree *tree, const Node *target) {
    if (target->end >= tree->lines_matter_until)
        return;
    guint wanted = text_line_ends(tree->text + target->start, target->end - target->start);
    for (guint lines = text_line_ends(replacement->str, replacement->len); lines < wanted; lines++)
        g_string_append_c(replacement, '\n');
}

Mutation *draft_replace(const Draft *self, const Node *target, const char *text, Precedence precedence) {
    const char *source = self->tree->text;
    gboolean wrap = !(target->flags & NODE_STATEMENT) && precedence < kind_infos[target->kind].precedence &&
                    precedence < node_slot_precedence(target);
    GString *replacement = g_string_new(text);
    if (wrap)
        g_string_append_c(g_string_prepend_c(replacement, '('), ')');
    if (target->start && would_fuse(source[target->start - 1], *replacement->str))
        g_string_prepend_c(replacement, ' ');
    keep_lines(replacement, self->tree, target);
    if (would_fuse(replacement->str[replacement->len - 1], source[target->end]))
        g_string_append_c(replacement, ' ');

    Mutation *mutation = g_new(Mutation, 1);
    *mutation = (Mutation){
        .maker = self->maker,
        .operator_id = self->maker->id,
        .group = self->rule->group ? self->rule->group : self->maker->group,
        .node = target,
        .focus = target->start,
        .replacement = g_string_free(replacement, FALSE),
        .name = name_of(self),
        .change = describe_change(self->tree, target, text),
        .is_tentative =
            (self->maker->traits & TRAIT_PRESUMES) || (self->rule->hazard && self->rule->hazard(self->tree, target)),
    };
    g_ptr_array_add(self->mutations, mutation);
    return mutation;
}

Mutation *draft_splice(const Draft *self, guint start, guint end, const char *text) {
    g_autoptr(GString) code = g_string_new(NULL);
    code_append_span(code, self->tree, self->node->start, start);
    code_append(code, text, strlen(text));
    code_append_span(code, self->tree, end, self->node->end);
    return draft_replace(self, self->node, code->str, kind_infos[self->node->kind].precedence);
}
