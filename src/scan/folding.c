#include "scan/folding.h"

#include <string.h>

enum { MOST_SHIFT = 30 };

// From 0 to int.MaxValue, where all integer types of at least 32 bits agree.
static gboolean read_plain(const Node *node, gint64 *value) {
    return (node->type->class == TYPE_INTEGER || node->type->class == TYPE_ENUM) &&
           g_ascii_string_to_signed(node->value, 10, 0, G_MAXINT32, value, NULL);
}

// Negative if there is no plain result.
static gint64 apply(const char *word, gint64 left, gint64 right) {
    if (g_str_equal(word, "<<") || g_str_equal(word, ">>"))
        return right > MOST_SHIFT ? -1 : *word == '<' ? left << right : left >> right;
    switch (word[1] ? '\0' : *word) {
    case '+':
        return left + right;
    case '-':
        return left - right;
    case '*':
        return left * right;
    case '/':
        return right ? left / right : -1;
    case '%':
        return right ? left % right : -1;
    case '&':
        return left & right;
    case '|':
        return left | right;
    case '^':
        return left ^ right;
    default:
        return -1;
    }
}

Fold mutation_fold(const Mutation *mutation) {
    const Node *node = mutation->node;
    if (!(node->flags & NODE_CONSTANT) || kind_infos[node->kind].precedence == PRECEDENCE_PRIMARY)
        return FOLD_OTHER;
    if (kind_infos[node->kind].precedence == PRECEDENCE_UNARY)
        return g_str_equal(node->value, "0") ? FOLD_UNKNOWN : FOLD_OTHER;

    gint64 old = 0;
    gint64 left = 0;
    gint64 right = 0;
    if (!mutation->old_word || !read_plain(node, &old) || !read_plain(node + 1, &left) ||
        !read_plain(node[1].after, &right))
        return FOLD_UNKNOWN;
    const char *word = strrchr(mutation->change, ' ') + 1;
    gint64 value = apply(word, left, right);
    gboolean has_enum = node[1].type->class == TYPE_ENUM || node[1].after->type->class == TYPE_ENUM;
    if (value < 0 || value > G_MAXINT32 || (has_enum && !strchr("&|^", *word)))
        return FOLD_UNKNOWN;
    if (value == old)
        return FOLD_SAME;
    gboolean fits =
        node_wrapper(node)->parent->kind == EqualsValueClause && (value < old || node->type == node->converted);
    return fits ? FOLD_FITS : FOLD_DIFFERS;
}
