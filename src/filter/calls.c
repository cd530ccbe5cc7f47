#include "filter/calls.h"

#include <string.h>

typedef gboolean CallTest(const Node *call, const void *data);

typedef struct {
    const GRegex *names;
    const Tree *tree;
} Names;

GRegex *calls_compile(const GPtrArray *names) {
    g_autoptr(GString) choices = g_string_new(NULL);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *name = g_strstrip(g_utf8_make_valid(names->pdata[i], -1));
        g_autofree char *escaped = g_regex_escape_string(name, -1);
        g_string_append_printf(choices, "%s%s", i ? "|" : "", escaped);
    }
    g_string_replace(choices, "\\*", "[^.]*", 0);
    g_autofree char *pattern = g_strdup_printf("(?:^|\\.)(?:%s)$", choices->str);
    return names->len ? g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL) : NULL;
}

static gboolean is_call(const Node *node) {
    return node_is(node, InvocationExpression, ObjectCreationExpression, ImplicitObjectCreationExpression);
}

// The call that is all that a statement does, or NULL.
static const Node *call_of_statement(const Node *statement) {
    const Node *node = statement->kind == ExpressionStatement ? statement + 1 : NULL;
    while (node && (node_is(node, AwaitExpression, ConditionalAccessExpression) || node_is_assignment(node)))
        node = node_last_child(node);
    return node && is_call(node) ? node : NULL;
}

static gboolean statement_passes(const Node *statement, CallTest *test, const void *data) {
    const Node *call = call_of_statement(statement);
    return call && test(call, data);
}

// Whether the node is, or lies in, a call that passes; or is a statement or a block of nothing but such calls.
static gboolean belongs_to_call(const Node *node, CallTest *test, const void *data) {
    gboolean is_all_calls = node->kind == Block;
    if (is_all_calls) {
        FOR_CHILDREN(statement, node)
            is_all_calls &= statement_passes(statement, test, data);
    }
    if (is_all_calls || statement_passes(node, test, data))
        return TRUE;
    for (; node && !(node->flags & NODE_MEMBER); node = node->parent)
        if (is_call(node) && test(node, data))
            return TRUE;
    return FALSE;
}

// By the symbol, or by the words in the source: `logger.Log` names a variable, not a type.
static gboolean is_named(const Node *call, const void *data) {
    const Names *self = data;
    g_autoptr(GString) symbol = g_string_new(call->symbol);
    g_string_replace(symbol, "..ctor", ".ctor", 1);
    g_autoptr(GString) written = g_string_new(NULL);
    const Node *name = call->kind == InvocationExpression ? node_called_name(call) : NULL;
    for (guint at = call->start; name && at < name->token_end; at++)
        if (!g_ascii_isspace(self->tree->text[at]))
            g_string_append_c(written, self->tree->text[at]);
    return g_regex_match(self->names, symbol->str, 0, NULL) ||
           (name && g_regex_match(self->names, written->str, 0, NULL));
}

gboolean calls_hold(const GRegex *names, const Tree *tree, const Node *node) {
    return belongs_to_call(node, is_named, &(Names){names, tree});
}

static gboolean is_logging(const Node *call, G_GNUC_UNUSED const void *data) {
    static const char *const loggers[] = {
        "Microsoft.Extensions.Logging.ILogger.",
        "Microsoft.Extensions.Logging.LoggerExtensions.",
        "Serilog.ILogger.",
        "Serilog.Log.",
        "NLog.ILogger",
        "NLog.Logger.",
        "log4net.ILog.",
        "System.Diagnostics.Debug.Write",
        "System.Diagnostics.Debug.Print",
        "System.Diagnostics.Trace.Write",
        "System.Diagnostics.Trace.Trace",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(loggers); i++)
        if (g_str_has_prefix(call->symbol, loggers[i]))
            return TRUE;
    return FALSE;
}

const char *calls_noise(const Node *node) {
    if (belongs_to_call(node, is_logging, NULL))
        return "Left out by --ignore-noise: a logging call.";
    for (const Node *argument = node; (argument = node_ancestor(argument, Argument));) {
        const char *callee = argument->parent->parent->symbol;
        if (g_str_has_suffix(callee, "Exception..ctor") && argument->type->class == TYPE_STRING)
            return "Left out by --ignore-noise: an exception's message.";
        if (g_str_has_suffix(callee, ".ConfigureAwait"))
            return "Left out by --ignore-noise: an argument of ConfigureAwait.";
    }
    return NULL;
}
