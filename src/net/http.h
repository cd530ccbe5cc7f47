// Calls to one web API, with JSON both ways. Its key goes to no other address, and into no message.
#pragma once

#include "base/json_value.h"

typedef struct Http Http;

typedef struct {
    const char *name;           // for messages: "GitHub"
    const char *address;        // all requests go below it
    const char *address_source; // the flag or variable that sets the address
    const char *key_header;     // up to the key: "Authorization: Bearer "
    const char *key;
    const char *const *headers; // ends with NULL
    const char *refusal_advice; // what to try if the key is not good enough
} Service;

// Tells the user why nothing is happening.
typedef struct {
    void (*tell)(gpointer data, const char *text);
    gpointer data;
} Teller;

Http *http_new(const Service *service, Teller teller, GError **error);
void http_free(Http *self);

// Finds out whether a request has had its effect. If so it sets `result`, which the caller frees.
typedef gboolean LookBack(gpointer data, json_object **result, GError **error);

typedef struct {
    const char *method;
    const char *path; // below the address, escaped, from its first '/'
    const char *body; // may be NULL
    // For a request that must not take effect twice: it is asked before the request is repeated after an outage.
    LookBack *look_back;
    gpointer data;
} Request;

// Waits out short rate limits and outages. A successful reply that is no JSON gives an empty object.
json_object *http_call(Http *self, const Request *request, GError **error);

// The items of all pages. Each page is an array, or has one under `member`.
json_object *http_list(Http *self, const char *path, const char *member, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Http, http_free)
