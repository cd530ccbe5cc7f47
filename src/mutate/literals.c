#include "mutate/literals.h"

#include <string.h>

void rewrite_string(const Draft *draft) {
    const Node *literal = draft->node;
    gboolean is_utf8 = literal->kind == Utf8StringLiteralExpression;
    // The value alone cannot tell: C sees "\0" as empty, and a u8 literal has none.
    const char *text = draft->tree->text + literal->start;
    gboolean is_empty = !*literal->value &&
                        strspn(text, "@\" \t\r\n") + (is_utf8 ? 2 : 0) >= literal->end - literal->start &&
                        (!is_utf8 || literal->end - literal->start <= strlen("@\"\"u8") - (*text == '"'));
    g_autofree char *code = g_strconcat(is_empty ? "\"allele\"" : "\"\"", is_utf8 ? "u8" : "", NULL);
    draft_replace(draft, literal, code, PRECEDENCE_PRIMARY);
}

// The caller frees it.
static char *suffix_of(const Tree *tree, const Node *literal) {
    const char *letters = literal->type->class == TYPE_INTEGER ? "uUlL" : "fFdDmM";
    guint start = literal->end;
    while (start > literal->start && strchr(letters, tree->text[start - 1]))
        start--;
    return g_strndup(tree->text + start, literal->end - start);
}

static void propose_integer(const Draft *draft, guint64 value) {
    g_autofree char *suffix = suffix_of(draft->tree, draft->node);
    g_autofree char *code = g_strdup_printf("%" G_GUINT64_FORMAT "%s", value, suffix);
    draft_replace(draft, draft->node, code, PRECEDENCE_PRIMARY);
}

void rewrite_number(const Draft *draft) {
    const Node *literal = draft->node;
    if (type_underlying(literal->converted)->class == TYPE_ENUM)
        return;
    if (literal->type->class == TYPE_INTEGER) {
        guint64 value = g_ascii_strtoull(literal->value, NULL, 10);
        if (value != 1 && value != G_MAXUINT64)
            propose_integer(draft, value + 1);
        if (value != 0)
            propose_integer(draft, value - 1);
    } else if (g_ascii_strtod(literal->value, NULL) == 0) {
        g_autofree char *suffix = suffix_of(draft->tree, literal);
        g_autofree char *code = g_strconcat(*suffix ? "1" : "1.0", suffix, NULL);
        draft_replace(draft, literal, code, PRECEDENCE_PRIMARY);
    } else if (literal->parent->kind != UnaryMinusExpression) {
        g_autoptr(GString) code = g_string_new("-");
        code_append_node(code, draft->tree, literal, PRECEDENCE_PRIMARY);
        draft_replace(draft, literal, code->str, PRECEDENCE_UNARY);
    }
}

// const int A = 3, B = A * 2;  =>  A = 4;  and  B = 7
void rewrite_constants(const Draft *draft) {
    if (!(draft->node->flags & NODE_CONST))
        return;
    FOR_CHILDREN(variable, node_child_of_kind(draft->node, VariableDeclaration)) {
        const Node *clause =
            variable->kind == VariableDeclarator ? node_child_of_kind(variable, EqualsValueClause) : NULL;
        if (!clause || !g_str_equal(clause[1].converted->name, "int") || clause[1].type->class == TYPE_NONE)
            continue;
        const Node *value = clause + 1;
        gint64 number =
            value->type->class == TYPE_CHAR ? g_utf8_get_char(value->value) : g_ascii_strtoll(value->value, NULL, 10);
        g_autofree char *code = g_strdup_printf("%" G_GINT64_FORMAT, number + 1);
        if (number < G_MAXINT32)
            draft_replace(draft, value, code, PRECEDENCE_UNARY);
    }
}

static const char *default_of(const Type *type) {
    switch (type->class) {
    case TYPE_BOOL:
        return "false";
    case TYPE_CHAR:
        return "'\\0'";
    case TYPE_STRUCT:
        return "System.Guid.Empty";
    default:
        return "0";
    }
}

void rewrite_nullable_literal(const Draft *draft) {
    const Node *literal = draft->node;
    gboolean is_default = literal->type->class == TYPE_BOOL   ? literal->kind == FalseLiteralExpression
                          : literal->type->class == TYPE_CHAR ? !*literal->value
                                                              : g_ascii_strtod(literal->value, NULL) == 0;
    draft_replace(draft, literal, "null", PRECEDENCE_PRIMARY);
    if (!is_default)
        draft_replace(draft, literal, default_of(literal->converted->element), PRECEDENCE_PRIMARY);
}

void rewrite_null(const Draft *draft) {
    const Type *value = draft->node->converted->element;
    draft_replace(draft, draft->node, default_of(value), PRECEDENCE_PRIMARY);
    if (value->class == TYPE_BOOL)
        draft_replace(draft, draft->node, "true", PRECEDENCE_PRIMARY);
}
