#include "weave/lookups.h"

#include <string.h>

#include "base/words.h"

// A type parameter's constraints may differ from one method to the next.
static gboolean append_operand(GString *key, const Node *value) {
    TypeClass class = value->type->class;
    g_string_append_printf(key, "\n%s %d %u %s", value->type->name, value->kind == InterpolatedStringExpression,
                           value->flags & NODE_CONSTANT, class == TYPE_STRING ? "" : value->value);
    return class != TYPE_NONE && class != TYPE_PARAMETER && value->type->element->class != TYPE_PARAMETER &&
           class != TYPE_DELEGATE && !node_is(value, TupleExpression, ConditionalExpression, SwitchExpression);
}

char *lookup_key(const Candidate *candidate) {
    const Mutation *mutation = candidate->mutation;
    const Node *call = mutation->node;
    if (!mutation->is_tentative || !mutation->old_word || call->kind != InvocationExpression ||
        call[1].kind != SimpleMemberAccessExpression || node_last_child(call + 1)->kind != IdentifierName)
        return NULL;
    g_autoptr(GString) key = g_string_new(NULL);
    g_string_printf(key, "%p %s", (const void *)node_unit(call)->parent, mutation->change);
    gboolean is_plain = append_operand(key, call + 2);
    FOR_CHILDREN(argument, node_last_child(call))
        is_plain &= !(argument->flags & (NODE_REF | NODE_OUT)) && (argument[1].flags & NODE_EXPRESSION) &&
                    append_operand(key, argument + 1);
    return is_plain ? g_string_free(g_steal_pointer(&key), FALSE) : NULL;
}

// The error is about the swap if it names the new word, and the member has that word nowhere else.
gboolean lookup_has_failed(const Candidate *candidate) {
    const char *word = strrchr(candidate->mutation->change, ' ') + 1;
    const Node *unit = node_unit(candidate->mutation->node);
    return candidate->error && words_have("CS0411 CS1061 CS1929", candidate->error, strcspn(candidate->error, ":")) &&
           strstr(candidate->error, word) &&
           !g_strstr_len(candidate->source->text + unit->start, unit->end - unit->start, word);
}
