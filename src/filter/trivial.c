#include "filter/trivial.h"

#include <string.h>

static gboolean is_jump(const Node *node) {
    return node_is(node, ReturnStatement, ThrowStatement, BreakStatement, ContinueStatement, GotoStatement,
                   GotoCaseStatement, GotoDefaultStatement, YieldBreakStatement);
}

// Whether a jump precedes it in its block, with no label after that.
static gboolean follows_jump(const Node *statement) {
    gboolean is_dead = FALSE;
    FOR_CHILDREN(sibling, statement->parent) {
        is_dead &= sibling->kind != LabeledStatement;
        if (sibling == statement)
            break;
        is_dead |= is_jump(sibling);
    }
    return is_dead;
}

static gboolean is_branch_not_taken(const Node *node) {
    const Node *choice = node->parent;
    const Node *condition = choice + 1;
    if (!node_is(choice, IfStatement, WhileStatement) || node == condition || !(condition->flags & NODE_CONSTANT))
        return FALSE;
    return (node == condition->after) == g_str_equal(condition->value, "False");
}

// A local function or a constant is usable wherever it is declared.
static gboolean is_unreachable(const Node *node) {
    for (; node->parent && node->kind != LocalFunctionStatement && !(node->flags & NODE_CONST); node = node->parent)
        if (is_branch_not_taken(node) || (node_is(node->parent, Block, SwitchSection) && follows_jump(node)))
            return TRUE;
    return FALSE;
}

// Locals, parameters and literals under operators that can neither throw nor run the user's code.
static gboolean is_inert(const Node *expression) {
    for (const Node *node = expression; node < expression->after; node++) {
        TypeClass class = node->type->class;
        gboolean is_safe = node_is(node, ParenthesizedExpression, LogicalNotExpression, BitwiseNotExpression,
                                   LogicalAndExpression, LogicalOrExpression, BitwiseAndExpression, BitwiseOrExpression,
                                   ExclusiveOrExpression, EqualsExpression, NotEqualsExpression, LessThanExpression,
                                   LessThanOrEqualExpression, GreaterThanExpression, GreaterThanOrEqualExpression,
                                   AddExpression, SubtractExpression, MultiplyExpression) ||
                           (node->flags & NODE_CONSTANT) || (node->kind == IdentifierName && !*node->symbol);
        if (!is_safe || (node->flags & (NODE_USER_OPERATOR | NODE_CHECKED)) || class == TYPE_DYNAMIC ||
            class == TYPE_NONE || g_str_equal(node->type->name, "decimal"))
            return FALSE;
    }
    return TRUE;
}

// _ = a + b;
static gboolean is_discarded(const Mutation *mutation) {
    const Node *value = mutation->node;
    while ((value->parent->flags & NODE_EXPRESSION) && value->parent->kind != SimpleAssignmentExpression)
        value = value->parent;
    const Node *assignment = value->parent;
    return assignment->kind == SimpleAssignmentExpression && (assignment->flags & NODE_DISCARDED) &&
           (assignment[1].flags & NODE_NO_VARIABLE) && is_inert(value) && !strpbrk(mutation->replacement, "/%");
}

const char *trivial_reason(const Mutation *mutation) {
    if (is_unreachable(mutation->node))
        return "The code is unreachable.";
    return is_discarded(mutation) ? "The value is discarded." : NULL;
}
