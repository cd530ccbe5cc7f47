#include "serve/rpc.h"

#include <string.h>

#include "serve/framer.h"

enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMS = -32602,
    REQUEST_FAILED = -32803, // as in the Language Server Protocol
};

enum { DEEPEST_NESTING = 32, CHUNK_BYTES = 65536 };

static json_object *message_new(void) {
    json_object *message = json_object_new_object();
    json_set_text(message, "jsonrpc", "2.0");
    return message;
}

static json_object *reply_new(json_object *id) {
    json_object *reply = message_new();
    json_object_object_add(reply, "id", json_object_get(id));
    return reply;
}

static json_object *error_new(json_object *id, int code, const char *text) {
    json_object *reply = reply_new(id), *error = json_add_object(reply, "error");
    json_set_number(error, "code", code);
    json_set_text(error, "message", text);
    return reply;
}

// Takes the message.
static gboolean send_message(Link *link, json_object *message) {
    const char *body = json_compact(message);
    g_autofree char *frame = g_strdup_printf("Content-Length: %zu\r\n\r\n%s", strlen(body), body);
    json_object_put(message);
    return link_write(link, frame, strlen(frame));
}

gboolean rpc_notify(Link *link, const char *method, json_object *params) {
    json_object *message = message_new();
    json_set_text(message, "method", method);
    json_object_object_add(message, "params", params);
    return send_message(link, message);
}

gboolean rpc_refuse(GError **error, const char *name, const char *wanted) {
    g_set_error(error, RPC_BAD_PARAMS, 0, "'%s' must be %s.", name, wanted);
    return FALSE;
}

static gboolean parse(const char *body, gsize length, json_object **value) {
    if (!g_utf8_validate_len(body, length, NULL))
        return FALSE;
    // Its NUL tells the tokener that the text is complete.
    g_autofree char *text = g_strndup(body, length);
    json_tokener *tokener = json_tokener_new_ex(DEEPEST_NESTING);
    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);
    *value = json_tokener_parse_ex(tokener, text, (int)length + 1);
    gboolean ok = json_tokener_get_error(tokener) == json_tokener_success;
    json_tokener_free(tokener);
    return ok;
}

static json_object *call(const RpcServer *self, Link *link, json_object *id, const char *name, json_object *params) {
    const RpcMethod *method = self->methods;
    while (method->name && !g_str_equal(method->name, name))
        method++;
    if (!method->name)
        return error_new(id, METHOD_NOT_FOUND, "There is no such method.");
    if (params && !json_object_is_type(params, json_type_object))
        return error_new(id, INVALID_PARAMS, "'params' must be an object.");
    g_autoptr(GError) error = NULL;
    json_object *result = method->call(self->data, link, params, &error);
    if (!result)
        return error_new(id, error->domain == RPC_BAD_PARAMS ? INVALID_PARAMS : REQUEST_FAILED, error->message);
    json_object *reply = reply_new(id);
    json_object_object_add(reply, "result", result);
    return reply;
}

json_object *rpc_answer(const RpcServer *self, Link *link, const char *body, gsize length) {
    g_autoptr(json_object) message = NULL;
    if (!parse(body, length, &message))
        return error_new(NULL, PARSE_ERROR, "The message is not JSON in UTF-8, or is nested too deeply.");
    json_object *method = json_typed(message, "method", json_type_string), *id = NULL;
    gboolean has_id = json_object_object_get_ex(message, "id", &id);
    if (id && !json_object_is_type(id, json_type_int) && !json_object_is_type(id, json_type_string))
        return error_new(NULL, INVALID_REQUEST, "'id' must be a whole number or a string.");
    if (!method)
        return error_new(id, INVALID_REQUEST, "A request must be an object with a 'method'.");
    return has_id ? call(self, link, id, json_object_get_string(method), json_object_object_get(message, "params"))
                  : NULL;
}

static json_object *refusal_of(FrameState state) {
    g_autofree char *limits =
        g_strdup_printf("A header may have %d bytes, and a body %d.", MOST_HEADER_BYTES, MOST_BODY_BYTES);
    return error_new(NULL, PARSE_ERROR,
                     state == FRAME_TOO_LARGE ? limits : "A message must begin with a Content-Length header.");
}

void rpc_serve(const RpcServer *self, Link *link) {
    g_autoptr(Framer) framer = framer_new();
    g_autofree char *chunk = g_malloc(CHUNK_BYTES);
    gboolean is_trusted = !self->is_wary;
    for (gsize count = 0; (count = link_read(link, chunk, CHUNK_BYTES)) > 0;) {
        framer_feed(framer, chunk, count);
        const char *body = NULL;
        gsize length = 0;
        for (FrameState state; (state = framer_next(framer, &body, &length)) != FRAME_INCOMPLETE;) {
            is_trusted |= state == FRAME_READY;
            json_object *reply = state == FRAME_READY ? rpc_answer(self, link, body, length) : refusal_of(state);
            if ((reply && !send_message(link, reply)) || !is_trusted)
                return;
        }
    }
}
