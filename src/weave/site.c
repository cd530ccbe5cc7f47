#include "weave/site.h"

#include "compiler/lines.h"
#include "weave/declarations.h"

gboolean site_is_observed(const Node *node) {
    return (node->flags & (NODE_QUOTED | NODE_QUOTES_ARGUMENTS)) != 0;
}

static gboolean wants_constants(const Node *node) {
    if (node->kind == ArrayRankSpecifier)
        return node_child_of_kind(node->parent->parent, ArrayInitializerExpression) != NULL;
    return (node->flags & NODE_CONST) ||
           node_is(node, ConstantPattern, RelationalPattern, CaseSwitchLabel, GotoCaseStatement,
                   InterpolationAlignmentClause, Parameter, AttributeList, EnumMemberDeclaration);
}

// The lowest node from which no ancestor forbids a switch inside it.
static const Node *lowest_open_node(const Node *node) {
    const Node *lowest = node;
    for (const Node *outer = node; outer; outer = outer->parent) {
        if ((outer->flags & NODE_QUOTED) && !node_is_lambda(outer))
            lowest = outer = outer->kind == QueryExpression ? outer : node_ancestor(outer, QueryExpression);
        else if (site_is_observed(outer) || wants_constants(outer))
            lowest = outer;
        if (!outer)
            return node_unit(node);
    }
    return lowest;
}

// A copy must hold each #if or #region whole. Within an interpolated string it cannot be given a #line.
static gboolean can_be_copied(const Tree *tree, const Node *first, const Node *last) {
    int depth = 0;
    for (const Directive *directive = tree->directives; directive < tree->directives + tree->directive_count;
         directive++) {
        if (directive->start < first->start || directive->start >= last->end)
            continue;
        Kind kind = directive->kind;
        depth += kind == IfDirectiveTrivia || kind == RegionDirectiveTrivia;
        if (depth == 0 && (kind == ElifDirectiveTrivia || kind == ElseDirectiveTrivia))
            return FALSE;
        depth -= kind == EndIfDirectiveTrivia || kind == EndRegionDirectiveTrivia;
        if (depth < 0)
            return FALSE;
    }
    return depth == 0 && !(text_line_ends(tree->text + first->start, last->end - first->start) &&
                           node_ancestor(first, Interpolation));
}

// `.Length` in `text?.Length` is no expression on its own.
static gboolean continues_chain(const Node *node) {
    for (const Node *first = node; first < node->after && first->start == node->start; first++)
        if (node_is(first, MemberBindingExpression, ElementBindingExpression))
            return TRUE;
    return FALSE;
}

// Whether its meaning depends on more than its type and value.
static gboolean depends_on_form(const Node *node) {
    const Node *outer = node_wrapper(node)->parent;
    TypeClass class = node->type->class;
    if (outer->kind == AddExpression &&
        (outer->type->class == TYPE_NONE || g_str_equal(node->type->name, "global::System.ReadOnlySpan<byte>")))
        return TRUE;
    if (node->kind == InterpolatedStringExpression && node->converted != node->type &&
        node->converted->class != TYPE_OBJECT)
        return TRUE;
    if (!(node->flags & NODE_CONSTANT))
        return FALSE;
    // Flow analysis reads `while (true)` and `== true`, and only a constant narrows to `byte` unasked.
    if (class == TYPE_BOOL)
        return (outer->flags & NODE_CONSTANT) || node_is_loop(outer) ||
               node_is(outer, IfStatement, EqualsExpression, NotEqualsExpression);
    return (outer->flags & NODE_CONSTANT) || (class != TYPE_STRING && node->converted != node->type);
}

// Whether a copy of its value would not do, because the code needs the variable itself.
static gboolean needs_identity(const Node *node) {
    TypeClass class = node->type->class;
    return (node->flags & NODE_REF) || node_is_written(node) ||
           ((class == TYPE_STRUCT || class == TYPE_PARAMETER) &&
            node_is(node, IdentifierName, SimpleMemberAccessExpression, PointerMemberAccessExpression,
                    ElementAccessExpression, PointerIndirectionExpression));
}

static gboolean is_plain_value(const Node *node) {
    return node->type->class != TYPE_NONE && node->type->class != TYPE_VOID && !depends_on_form(node) &&
           !node_is_lambda(node) &&
           !node_is(node, ParenthesizedExpression, SuppressNullableWarningExpression, TupleExpression,
                    DeclarationExpression, ThrowExpression, RefExpression, DefaultLiteralExpression,
                    CollectionExpression, ImplicitObjectCreationExpression, StackAllocArrayCreationExpression,
                    ImplicitStackAllocArrayCreationExpression, ArrayInitializerExpression, ObjectInitializerExpression,
                    CollectionInitializerExpression, WithInitializerExpression, ComplexElementInitializerExpression,
                    ImplicitElementAccess) &&
           !node_is(node->parent, ObjectInitializerExpression, WithInitializerExpression) && !continues_chain(node) &&
           !needs_identity(node);
}

// The value of a field or property, or an argument for a base constructor: there is no statement around it. Or an
// element of `new T[] { .. }`, where each mutant would otherwise copy the whole table.
static gboolean is_initial_value(const Node *node, gboolean retypes) {
    const Node *owner = node->parent->parent;
    if (node->parent->kind == ArrayInitializerExpression)
        return (node->flags & NODE_CONSTANT) && node_is(owner, ArrayCreationExpression, EqualsValueClause);
    if (node->parent->kind == Argument)
        return !retypes && !(owner->parent->flags & (NODE_EXPRESSION | NODE_QUOTES_ARGUMENTS)) &&
               !node_is_written(node);
    return node->parent->kind == EqualsValueClause &&
           (owner->kind == PropertyDeclaration ||
            (owner->kind == VariableDeclarator && (owner->parent->parent->flags & NODE_MEMBER)));
}

static SiteForm expression_form(const Node *node, const Candidate *candidate, Rung rung) {
    if (rung == RUNG_EXPRESSION && !candidate->retypes && is_plain_value(node)) {
        if (!(node->flags & NODE_DISCARDED))
            return SITE_VALUE;
        if (!node_is(node->parent, ExpressionStatement, ArrowExpressionClause))
            return SITE_DISCARD;
    }
    if (!is_initial_value(node, candidate->retypes) || node->converted->class == TYPE_NONE)
        return SITE_NONE;
    return node->kind == ArrayInitializerExpression ? SITE_ARRAY : SITE_CAST;
}

static gboolean is_return(const Node *node) {
    return node->kind == ReturnStatement;
}

// A lambda takes its type from all of its `return` statements, those of an edited copy too.
static gboolean could_retype_lambda(Site site) {
    const Node *function = node_function(site.first);
    for (const Node *statement = site.first; function && statement <= site.last; statement = statement->after)
        if (node_is_lambda(function) && node_find(statement, is_return))
            return TRUE;
    return FALSE;
}

static Site site_at(const Node *node, const Candidate *candidate, Rung rung) {
    const Tree *tree = candidate->source->tree;
    Site site = {SITE_NONE, node, node};
    if (node->kind == ArrowExpressionClause) {
        site = (Site){SITE_ARROW, node + 1, node + 1};
    } else if (node->flags & NODE_EXPRESSION) {
        site.form = expression_form(node, candidate, rung);
        // Asked last, as it reads the whole expression.
        if (site.form != SITE_NONE && declarations_escape(node))
            site.form = SITE_NONE;
    } else if ((node->flags & NODE_STATEMENT) && declarations_span(tree, node, &site.first, &site.last)) {
        site.form = candidate->retypes && could_retype_lambda(site) ? SITE_NONE : SITE_STATEMENTS;
    }
    if (site.form != SITE_NONE && !can_be_copied(tree, site.first, site.last))
        site.form = SITE_NONE;
    return site;
}

Site site_find(const Candidate *candidate) {
    Site found = {SITE_NONE, NULL, NULL};
    const Node *node = lowest_open_node(candidate->mutation->node);
    for (; candidate->rung != RUNG_NONE && node->parent && !(node->flags & NODE_MEMBER); node = node->parent) {
        Site site = site_at(node, candidate, candidate->rung);
        found = site.form == SITE_NONE ? found : site;
        if (found.form != SITE_NONE && candidate->rung != RUNG_BODY)
            return found;
    }
    // Top-level statements have no block around them.
    if (node->parent && node->kind == GlobalStatement && candidate->rung != RUNG_NONE) {
        Site all = {SITE_STATEMENTS, node_child_of_kind(node->parent, GlobalStatement), node};
        FOR_CHILDREN(member, node->parent)
            all.last = member->kind == GlobalStatement ? member : all.last;
        found = can_be_copied(candidate->source->tree, all.first, all.last) ? all : found;
    }
    return found;
}
