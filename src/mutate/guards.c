#include "mutate/guards.h"

#include <string.h>

// Every guard has the same parameters, and few need the text.
#define GUARD(name) gboolean name(G_GNUC_UNUSED const Tree *tree, const Node *node)
#define CLASS(name) (1U << (name))

static guint operand_classes(const Node *node) {
    guint classes = 0;
    FOR_CHILDREN(operand, node)
        classes |= CLASS(type_underlying(operand->type)->class);
    return classes;
}

static gboolean is_member_of(const Node *node, const char *type) {
    return g_str_has_prefix(node->symbol, type) && node->symbol[strlen(type)] == '.';
}

static gboolean is_pattern_variable(const Node *node) {
    return node->kind == DeclarationPattern;
}

static gboolean is_out_argument(const Node *node) {
    return node->kind == Argument && (node->flags & NODE_OUT);
}

static gboolean is_ref_argument(const Node *node) {
    return node->kind == Argument && (node->flags & (NODE_REF | NODE_OUT));
}

GUARD(is_arithmetic) {
    return !((operand_classes(node) | CLASS(node->type->class)) &
             (CLASS(TYPE_STRING) | CLASS(TYPE_OBJECT) | CLASS(TYPE_DELEGATE) | CLASS(TYPE_POINTER)));
}

GUARD(has_bool_operands) {
    return operand_classes(node) == CLASS(TYPE_BOOL);
}

GUARD(has_no_bool_operands) {
    return !(operand_classes(node) & CLASS(TYPE_BOOL));
}

GUARD(has_integral_operands) {
    return !(operand_classes(node) & ~(CLASS(TYPE_INTEGER) | CLASS(TYPE_CHAR) | CLASS(TYPE_ENUM)));
}

GUARD(sign_matters) {
    const Node *operand = node + 1;
    return operand->kind != NumericLiteralExpression ||
           (node->kind == UnaryMinusExpression && g_ascii_strtod(operand->value, NULL) != 0);
}

GUARD(is_sum_in_product) {
    const Node *sum = node + 1;
    const Node *product = node->parent;
    const guint numbers = CLASS(TYPE_INTEGER) | CLASS(TYPE_REAL) | CLASS(TYPE_CHAR);
    return node_is(sum, AddExpression, SubtractExpression) &&
           node_is(product, MultiplyExpression, DivideExpression, ModuloExpression) &&
           !((operand_classes(sum) | operand_classes(product)) & ~numbers);
}

GUARD(has_plain_condition) {
    return node[1].kind != IsPatternExpression &&
           !node_is(node_unwrapped(node + 1), EqualsExpression, NotEqualsExpression);
}

GUARD(tests_no_pattern_variable) {
    return !node_find(node + 1, is_pattern_variable);
}

GUARD(has_different_branches) {
    const Node *first = node_child(node, 1);
    const Node *second = node_child(node, 2);
    return first->end - first->start != second->end - second->start ||
           memcmp(tree->text + first->start, tree->text + second->start, first->end - first->start) != 0;
}

GUARD(can_be_forced) {
    return has_different_branches(tree, node) &&
           !node_is(node_unwrapped(node + 1), TrueLiteralExpression, FalseLiteralExpression);
}

GUARD(falls_back_to_value) {
    return node_last_child(node)->kind != ThrowExpression;
}

GUARD(falls_back_to_maybe_null) {
    const Node *fallback = node_last_child(node);
    return falls_back_to_value(tree, node) &&
           ((fallback->flags & NODE_MAYBE_NULL) || fallback->type->class == TYPE_NULLABLE);
}

GUARD(can_lose_fallback) {
    return falls_back_to_maybe_null(tree, node) || node_last_child(node)->kind == CollectionExpression;
}

GUARD(has_children) {
    return node->after > node + 1;
}

GUARD(has_no_children) {
    return node->after == node + 1;
}

GUARD(is_free_text) {
    if (node->parent->kind != Argument)
        return TRUE;
    const Node *call = node->parent->parent->parent;
    return !node_is(call, ObjectCreationExpression, ImplicitObjectCreationExpression) ||
           !(is_member_of(call, "System.Text.RegularExpressions.Regex") || is_member_of(call, "System.Guid"));
}

GUARD(has_nullable_target) {
    const Type *value = node->converted->element;
    return node->converted->class == TYPE_NULLABLE &&
           (node->kind != UnaryMinusExpression || node[1].kind == NumericLiteralExpression) &&
           ((CLASS(value->class) & (CLASS(TYPE_BOOL) | CLASS(TYPE_INTEGER) | CLASS(TYPE_REAL) | CLASS(TYPE_CHAR))) ||
            g_str_equal(value->name, "global::System.Guid"));
}

GUARD(initializes_variable) {
    return has_children(tree, node) && node_is(node->parent, EqualsValueClause, ArrayInitializerExpression);
}

GUARD(has_collection_initializer) {
    return node_child_of_kind(node, CollectionInitializerExpression) != NULL;
}

GUARD(has_object_initializer) {
    return node_child_of_kind(node, ObjectInitializerExpression) != NULL;
}

// A default of a class would be a null that the collection's type may not allow.
GUARD(is_empty_with_default) {
    const guint classes =
        CLASS(TYPE_NONE) | CLASS(TYPE_STRING) | CLASS(TYPE_DELEGATE) | CLASS(TYPE_PARAMETER) | CLASS(TYPE_REFERENCE);
    return has_no_children(tree, node) && !(CLASS(node->converted->element->class) & classes);
}

GUARD(is_member_call) {
    return node_is(node + 1, SimpleMemberAccessExpression, MemberBindingExpression);
}

GUARD(is_not_called) {
    return node->parent->kind != InvocationExpression && node->type->class != TYPE_NONE;
}

GUARD(calls_enumerable) {
    return is_member_of(node, "System.Linq.Enumerable");
}

GUARD(calls_math) {
    return is_member_of(node, "System.Math");
}

GUARD(uses_string) {
    return is_member_of(node, "System.String");
}

GUARD(has_string_receiver) {
    return uses_string(tree, node) ||
           (node[1].kind == SimpleMemberAccessExpression && node[2].type->class == TYPE_STRING);
}

GUARD(reads_string_comparison) {
    return is_member_of(node, "System.StringComparison");
}

GUARD(reads_string_comparer) {
    return is_member_of(node, "System.StringComparer");
}

GUARD(reads_culture) {
    return is_member_of(node, "System.Globalization.CultureInfo") && !node_is_written(node);
}

GUARD(is_regex_options) {
    if (node_wrapper(node)->parent->kind == BitwiseOrExpression)
        return FALSE;
    for (const Node *part = node; part < node->after;) {
        if (node_is(part, BitwiseOrExpression, ParenthesizedExpression))
            part++;
        else if (part->kind == SimpleMemberAccessExpression &&
                 is_member_of(part, "System.Text.RegularExpressions.RegexOptions"))
            part = part->after;
        else
            return FALSE;
    }
    return TRUE;
}

GUARD(assigns_nothing) {
    return !node_find(node, node_is_assignment) && !node_find(node, is_out_argument);
}

GUARD(is_outside_switch) {
    return !node_ancestor(node, SwitchSection);
}

GUARD(is_free_return) {
    const Node *branch = node_ancestor(node, IfStatement);
    return has_no_children(tree, node) && is_outside_switch(tree, node) &&
           (!branch || tests_no_pattern_variable(tree, branch));
}

GUARD(is_void_call) {
    const Node *call = node + 1;
    while (call->kind == ConditionalAccessExpression)
        call = node_last_child(call);
    return call->kind == InvocationExpression && call->type->class == TYPE_VOID && !node_find(node, is_ref_argument);
}

GUARD(is_early_return) {
    return has_no_children(tree, node) && !node_ends_function(node);
}

GUARD(leaves_loop) {
    while (!node_is(node, SwitchSection) && !node_is_loop(node))
        node = node->parent;
    return node->kind != SwitchSection;
}

GUARD(is_spare_throw) {
    return !node_find(node, is_out_argument) && !(node_ends_function(node) && function_has_result(node_function(node)));
}

GUARD(can_be_emptied) {
    if (has_no_children(tree, node) ||
        (node->parent->kind == WhileStatement && node->parent[1].kind == TrueLiteralExpression))
        return FALSE;
    const Node *outer = node->parent;
    while (outer->parent && !node_is(outer, LocalFunctionStatement, SwitchSection, ConstructorDeclaration))
        outer = outer->parent;
    if (outer->parent && outer->kind == ConstructorDeclaration &&
        node_is(outer->parent, StructDeclaration, RecordStructDeclaration)) {
        FOR_CHILDREN(statement, node)
            if (statement->kind == ExpressionStatement && node_is_assignment(statement + 1))
                return FALSE;
    }
    return !node_is(outer, SwitchSection);
}
