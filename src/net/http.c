// The compiler adapter makes each single exchange, in dotnet/Allele.Compiler/Http.cs.
#include "net/http.h"

#include <string.h>

#include "base/error.h"
#include "base/flat_text.h"
#include "compiler/wire.h"
#include "net/reply.h"
#include "workspace/scratch.h"

enum { MOST_RETRIES = 4, MOST_REDIRECTS = 3, LONGEST_WAIT_SECONDS = 120, MOST_PAGES = 300, MOST_QUOTED = 300 };

struct Http {
    Service service;
    char *address, *key; // the address has no '/' at its end
    Teller teller;
    Scratch *scratch;
    Toolchain *toolchain;
    Wire *wire;
};

static gboolean is_plain_address(const char *address) {
    g_autoptr(GUri) uri = g_uri_parse(address, G_URI_FLAGS_NONE, NULL);
    return uri && (g_str_equal(g_uri_get_scheme(uri), "https") || g_str_equal(g_uri_get_scheme(uri), "http")) &&
           g_uri_get_host(uri) && *g_uri_get_host(uri) && !g_uri_get_userinfo(uri) && !g_uri_get_query(uri) &&
           !g_uri_get_fragment(uri);
}

static gboolean check(const Http *self, GError **error) {
    if (!is_plain_address(self->address))
        return fail(error, EXIT_USAGE, "%s must be an address like https://host/path, with no password or query.",
                    self->service.address_source);
    if (!g_regex_match_simple("^[!-~]+\\z", self->key, G_REGEX_RAW, 0))
        return fail(error, EXIT_USAGE, "The key for %s is empty, or has a space or a character that no key has. %s",
                    self->service.name, self->service.refusal_advice);
    return TRUE;
}

Http *http_new(const Service *service, Teller teller, GError **error) {
    g_autoptr(Http) self = g_new(Http, 1);
    *self = (Http){*service, g_strdup(service->address), g_strstrip(g_strdup(service->key)), .teller = teller};
    while (g_str_has_suffix(self->address, "/"))
        self->address[strlen(self->address) - 1] = '\0';
    return check(self, error) ? g_steal_pointer(&self) : NULL;
}

void http_free(Http *self) {
    g_clear_pointer(&self->wire, wire_free);
    g_clear_pointer(&self->toolchain, toolchain_free);
    g_clear_pointer(&self->scratch, scratch_free);
    g_free(self->address);
    g_free(self->key);
    g_free(self);
}

static gboolean start(Http *self, GError **error) {
    return self->wire || ((self->scratch = scratch_new(error)) &&
                          (self->toolchain = toolchain_find(scratch_path(self->scratch), error)) &&
                          (self->wire = wire_open(self->toolchain, scratch_path(self->scratch), error)));
}

static gboolean exchange(Http *self, const Request *request, const char *url, Reply *reply, GError **error) {
    if (!start(self, error))
        return FALSE;
    g_autofree char *key_header = g_strconcat(self->service.key_header, self->key, NULL);
    wire_begin(self->wire, "http");
    wire_put_text(self->wire, request->method);
    wire_put_text(self->wire, url);
    wire_put_number(self->wire, g_strv_length((char **)self->service.headers) + 2);
    wire_put_text(self->wire, key_header);
    wire_put_text(self->wire, "User-Agent: allele/" ALLELE_VERSION);
    for (const char *const *header = self->service.headers; *header; header++)
        wire_put_text(self->wire, *header);
    wire_put_text(self->wire, request->body ? request->body : "");

    Reader answer = wire_exchange(self->wire);
    reply_clear(reply);
    reply->status = reader_number(&answer);
    guint count = reader_count(&answer, sizeof(guint32));
    reply->headers = g_new0(char *, count + 1);
    for (guint i = 0; i < count; i++)
        reply->headers[i] = reader_text(&answer);
    reply->body = reader_text(&answer);
    return wire_check(self->wire, &answer, error);
}

static gboolean is_own(const Http *self, const char *url) {
    return url && g_str_has_prefix(url, self->address) && url[strlen(self->address)] == '/';
}

// GitHub redirects the requests for a repository that has been renamed.
static gboolean follow(Http *self, const Request *request, const char *url, Reply *reply, GError **error) {
    g_autofree char *place = g_strdup(url);
    for (guint redirects = 0; exchange(self, request, place, reply, error); redirects++) {
        const char *next = reply->status / 100 == 3 ? reply_header(reply, "Location") : NULL;
        if (!is_own(self, next) || redirects == MOST_REDIRECTS)
            return TRUE;
        g_free(place);
        place = g_strdup(next);
    }
    return FALSE;
}

static char *describe(const Http *self, const Request *request, const Reply *reply) {
    g_autoptr(GString) said = g_string_new(reply->body);
    g_string_replace(said, self->key, "***", 0);
    g_autofree char *quote = text_flatten(said->str, MOST_QUOTED);
    if (reply->status == NO_REPLY)
        return g_strdup_printf("%s gave no answer at %s: %s", self->service.name, self->address, quote);
    return g_strdup_printf("%s answered %s %s with %u: %s", self->service.name, request->method, request->path,
                           reply->status, quote);
}

static gboolean give_up(const Http *self, const char *what, const Reply *reply, gint64 seconds, GError **error) {
    if (reply_is_rate_limit(reply))
        return fail(error, EXIT_FAULT, "%s\nThat is a rate limit. Try again in %" G_GINT64_FORMAT " seconds.", what,
                    seconds);
    if (reply->status == 401 || reply->status == 403 || reply->status == 404)
        return fail(error, EXIT_FAULT, "%s\n%s", what, self->service.refusal_advice);
    return fail(error, EXIT_FAULT, "%s\nCheck %s, or try again later.", what, self->service.address_source);
}

// Gives NULL or a value. The reply that it came in is left in `reply`.
static json_object *persist(Http *self, const Request *request, const char *url, Reply *reply, GError **error) {
    for (guint failures = 0; follow(self, request, url, reply, error); failures++) {
        if (reply->status / 100 == 2) {
            json_object *value = json_tokener_parse(reply->body);
            return value ? value : json_object_new_object();
        }
        g_autofree char *what = describe(self, request, reply);
        gint64 seconds = reply_seconds_to_wait(reply, failures, g_get_real_time() / G_USEC_PER_SEC);
        if (!(reply_is_rate_limit(reply) || reply_is_outage(reply)) || failures == MOST_RETRIES ||
            seconds > LONGEST_WAIT_SECONDS) {
            give_up(self, what, reply, seconds, error);
            return NULL;
        }
        g_autofree char *note = g_strdup_printf("%s\nTrying again in %d s.", what, (int)seconds);
        self->teller.tell(self->teller.data, note);
        g_usleep((gulong)seconds * G_USEC_PER_SEC);
        json_object *result = NULL;
        if (reply_is_outage(reply) && request->look_back &&
            (!request->look_back(request->data, &result, error) || result))
            return result;
    }
    return NULL;
}

json_object *http_call(Http *self, const Request *request, GError **error) {
    g_autofree char *url = g_strconcat(self->address, request->path, NULL);
    g_auto(Reply) reply = {0};
    return persist(self, request, url, &reply, error);
}

json_object *http_list(Http *self, const char *path, const char *member, GError **error) {
    g_autoptr(json_object) all = json_object_new_array();
    g_autofree char *url = g_strconcat(self->address, path, NULL);
    for (guint pages = 0; pages < MOST_PAGES && is_own(self, url); pages++) {
        g_auto(Reply) reply = {0};
        g_autoptr(json_object) page = persist(self, &(Request){"GET", .path = path}, url, &reply, error);
        json_object *items = member ? json_typed(page, member, json_type_array) : page;
        if (page && !json_object_is_type(items, json_type_array))
            fail(error, EXIT_FAULT, "%s answered GET %s with something other than a list. Check %s.",
                 self->service.name, path, self->service.address_source);
        if (!json_object_is_type(items, json_type_array))
            return NULL;
        for (gsize i = 0; i < json_length(items); i++)
            json_object_array_add(all, json_object_get(json_object_array_get_idx(items, i)));
        g_free(url);
        url = reply_next_page(&reply);
    }
    if (!url)
        return g_steal_pointer(&all);
    fail(error, EXIT_FAULT, "%s has more than %d pages for GET %s, or puts the next one at another address. Check %s.",
         self->service.name, MOST_PAGES, path, self->service.address_source);
    return NULL;
}
