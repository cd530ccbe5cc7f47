#include "scan/triviality.h"

#include "base/words.h"
#include "filter/trivial.h"

typedef gboolean NodeTest(const Tree *tree, const Node *node);

#define NODE_TEST(name) static gboolean name(G_GNUC_UNUSED const Tree *tree, const Node *node)

static gboolean is_declaration(const Node *node) {
    return !node_is_lambda(node) && (node_is_function(node) || node_is(node, PropertyDeclaration, IndexerDeclaration));
}

static gboolean only_throws(const Node *node) {
    while (node && !is_declaration(node))
        node = node->parent;
    const Node *body = node ? node_last_child(node) : NULL;
    return body && node_is(body, Block, ArrowExpressionClause) &&
           node_is(node_child(body, 0), ThrowStatement, ThrowExpression) && body[1].after == body->after;
}

static gboolean has_effect(const Node *node) {
    return node_is_assignment(node) ||
           node_is(node, InvocationExpression, ObjectCreationExpression, ImplicitObjectCreationExpression,
                   AwaitExpression, PreIncrementExpression, PreDecrementExpression, PostIncrementExpression,
                   PostDecrementExpression);
}

static gboolean passes_value_on(const Node *node) {
    Precedence precedence = kind_infos[node->kind].precedence;
    return node_is(node, ParenthesizedExpression, CheckedExpression, UncheckedExpression) ||
           (precedence > PRECEDENCE_CONDITIONAL && precedence < PRECEDENCE_PRIMARY && !has_effect(node));
}

// a + b;        _ = a + b;
static const char *unused_reason(const Node *node) {
    if (!(node->flags & NODE_EXPRESSION))
        return NULL;
    while (passes_value_on(node->parent))
        node = node->parent;
    const Node *user = node->parent;
    const char *reason = user->kind == ExpressionStatement ? "The value is unused."
                         : user->kind == SimpleAssignmentExpression && (user[1].flags & NODE_NO_VARIABLE)
                             ? "The value is discarded."
                             : NULL;
    return reason && !node_find(node, has_effect) ? reason : NULL;
}

NODE_TEST(is_attribute) {
    return node->kind == AttributeList;
}

NODE_TEST(is_parameter) {
    return node->kind == Parameter;
}

NODE_TEST(is_case_label) {
    return node_is(node, CaseSwitchLabel, GotoCaseStatement) ||
           (node_is(node->parent, CasePatternSwitchLabel) && node->kind != WhenClause);
}

NODE_TEST(is_constant) {
    return (node->flags & NODE_CONST) || node->kind == EnumMemberDeclaration;
}

NODE_TEST(configures_await) {
    if (!node_is(node, TrueLiteralExpression, FalseLiteralExpression) || node->parent->kind != Argument)
        return FALSE;
    return words_meet("System.Threading.Tasks.Task.ConfigureAwait System.Threading.Tasks.ValueTask.ConfigureAwait",
                      node->parent->parent->parent->symbol);
}

NODE_TEST(is_infrastructure) {
    return node_is(node, MethodDeclaration, PropertyDeclaration) &&
           words_have("ToString GetHashCode Equals Dispose", tree->text + node->token_start,
                      node->token_end - node->token_start);
}

static gboolean is_marked(const Node *node, const char *attribute) {
    return ((node->flags & NODE_MEMBER) || node->kind == VariableDeclarator || node_is_function(node)) &&
           words_meet(node->value, attribute);
}

NODE_TEST(is_compiler_generated) {
    return is_marked(node, "CompilerGeneratedAttribute");
}

NODE_TEST(is_obsolete) {
    return is_marked(node, "ObsoleteAttribute");
}

// Each is asked about the mutated node and all around it.
static const struct {
    NodeTest *holds;
    const char *reason;
} places[] = {
    {is_attribute, "It is in an attribute argument."},
    {is_parameter, "It is in a default parameter value."},
    {is_case_label, "It is in a case label."},
    {is_constant, "It is in a constant."},
    {configures_await, "It is the argument of ConfigureAwait."},
    {is_infrastructure, "The member is infrastructure: ToString, GetHashCode, Equals or Dispose."},
    {is_compiler_generated, "The member is compiler generated."},
    {is_obsolete, "The member is obsolete."},
};

const char *triviality_reason(const Tree *tree, const Mutation *mutation) {
    const char *reason = mutation->ignored;
    if (!reason && only_throws(mutation->node))
        reason = "The body is throw-only.";
    reason = reason ? reason : trivial_reason(mutation);
    reason = reason ? reason : unused_reason(mutation->node);
    for (gsize i = 0; !reason && i < G_N_ELEMENTS(places); i++)
        for (const Node *node = mutation->node; node && !reason; node = node->parent)
            reason = places[i].holds(tree, node) ? places[i].reason : NULL;
    return reason;
}
