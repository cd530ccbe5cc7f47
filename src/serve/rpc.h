// The server's side of JSON-RPC 2.0. Requests are answered one at a time, in their order.
#pragma once

#include "base/json_value.h"
#include "platform/link.h"

// An error of this domain means that the parameters are wrong. Any other means that the request failed.
#define RPC_BAD_PARAMS (g_quark_from_static_string("rpc-bad-params"))

typedef struct {
    const char *name;
    // `params` is an object, or NULL. Returns the result.
    json_object *(*call)(gpointer data, Link *link, json_object *params, GError **error);
} RpcMethod;

typedef struct {
    const RpcMethod *methods; // ends with a row whose name is NULL
    gpointer data;
    gboolean is_wary; // hang up on a stream that does not begin with a header, such as a web page's request
} RpcServer;

// Until the link ends.
void rpc_serve(const RpcServer *self, Link *link);

// The reply to one message, or NULL if none is due.
json_object *rpc_answer(const RpcServer *self, Link *link, const char *body, gsize length);

// Takes `params`. FALSE if the client is gone.
gboolean rpc_notify(Link *link, const char *method, json_object *params);

// Sets an error of RPC_BAD_PARAMS, and returns FALSE.
gboolean rpc_refuse(GError **error, const char *name, const char *wanted);
