#include "net/github.h"

enum { ANNOTATIONS_PER_REQUEST = 50 };

struct GitHub {
    Http *http;
    char *repository_path;
};

// Picks out of a list the newest item whose `field` starts with `start`.
typedef struct {
    GitHub *github;
    const char *path, *member;
    const char *field, *start;
} Search;

GitHub *github_new(const char *address, const char *token, const char *repository, Teller teller, GError **error) {
    static const char *const headers[] = {"Accept: application/vnd.github+json", "X-GitHub-Api-Version: 2022-11-28",
                                          NULL};
    Service service = {"GitHub",
                       address,
                       "GITHUB_API_URL",
                       "Authorization: Bearer ",
                       token,
                       headers,
                       "GITHUB_TOKEN needs 'checks: write' and 'pull-requests: write' in this repository. That of a "
                       "pull request from a fork can only read."};
    Http *http = http_new(&service, teller, error);
    return http ? g_memdup2(&(GitHub){http, g_strconcat("/repos/", repository, NULL)}, sizeof(GitHub)) : NULL;
}

void github_free(GitHub *self) {
    http_free(self->http);
    g_free(self->repository_path);
    g_free(self);
}

static gboolean find(gpointer data, json_object **found, GError **error) {
    const Search *search = data;
    g_autoptr(json_object) items = http_list(search->github->http, search->path, search->member, error);
    json_object *newest = NULL;
    for (gsize i = 0; i < json_length(items); i++) {
        json_object *item = json_object_array_get_idx(items, i);
        const char *text = json_text(item, search->field);
        if (text && g_str_has_prefix(text, search->start) &&
            json_integer(item, "id", 0) >= json_integer(newest, "id", 0))
            newest = item;
    }
    *found = json_object_get(newest);
    return items != NULL;
}

static char *path_of(const GitHub *self, const char *kind, json_object *item) {
    return g_strdup_printf("%s/%s/%" G_GINT64_FORMAT, self->repository_path, kind, json_integer(item, "id", 0));
}

// The search also tells whether a creation that seemed to fail has happened.
static json_object *put(Search *search, const char *kind, const char *creation_path, json_object *content,
                        GError **error) {
    GitHub *self = search->github;
    g_autoptr(json_object) old = NULL;
    if (!find(search, &old, error))
        return NULL;
    if (!old)
        return http_call(self->http, &(Request){"POST", creation_path, json_compact(content), find, search}, error);
    g_autofree char *path = path_of(self, kind, old);
    g_autoptr(json_object) change = NULL;
    json_object_deep_copy(content, &change, NULL);
    json_object_object_del(change, "head_sha");
    return http_call(self->http, &(Request){"PATCH", path, .body = json_compact(change)}, error);
}

static gboolean add_batch(Search *proof, const char *path, json_object *output, json_object *batch, GError **error) {
    g_autoptr(json_object) change = json_object_new_object();
    json_object *copy = NULL;
    json_object_deep_copy(output, &copy, NULL);
    json_object_object_add(copy, "annotations", json_object_get(batch));
    json_object_object_add(change, "output", copy);
    proof->start = json_text(json_object_array_get_idx(batch, 0), "message");
    g_autoptr(json_object) done =
        http_call(proof->github->http, &(Request){"PATCH", path, json_compact(change), find, proof}, error);
    return done != NULL;
}

static gboolean annotate(GitHub *self, json_object *run, json_object *output, json_object *wanted, GError **error) {
    g_autofree char *path = path_of(self, "check-runs", run);
    g_autofree char *list_path = g_strconcat(path, "/annotations?per_page=100", NULL);
    g_autoptr(json_object) present = http_list(self->http, list_path, NULL, error);
    if (!present)
        return FALSE;
    g_autoptr(GHashTable) messages = g_hash_table_new(g_str_hash, g_str_equal);
    for (gsize i = 0; i < json_length(present); i++)
        if (json_text(json_object_array_get_idx(present, i), "message"))
            g_hash_table_add(messages, (gpointer)json_text(json_object_array_get_idx(present, i), "message"));

    for (gsize next = 0, batches = 0; next < json_length(wanted); batches++) {
        g_autoptr(json_object) batch = json_object_new_array();
        for (; next < json_length(wanted) && json_length(batch) < ANNOTATIONS_PER_REQUEST; next++)
            if (!g_hash_table_contains(messages, json_text(json_object_array_get_idx(wanted, next), "message")))
                json_object_array_add(batch, json_object_get(json_object_array_get_idx(wanted, next)));
        if (json_length(batch) == 0)
            break;
        // GitHub asks for a second between the writes of a series.
        if (batches > 0)
            g_usleep(G_USEC_PER_SEC);
        if (!add_batch(&(Search){self, list_path, .field = "message"}, path, output, batch, error))
            return FALSE;
    }
    return TRUE;
}

gboolean github_put_check(GitHub *self, json_object *check, json_object *annotations, GError **error) {
    const char *name = json_text(check, "name");
    g_autofree char *escaped = g_uri_escape_string(name, NULL, FALSE);
    g_autofree char *list_path = g_strdup_printf("%s/commits/%s/check-runs?per_page=100&check_name=%s",
                                                 self->repository_path, json_text(check, "head_sha"), escaped);
    g_autofree char *path = g_strconcat(self->repository_path, "/check-runs", NULL);
    g_autoptr(json_object) run =
        put(&(Search){self, list_path, "check_runs", "name", name}, "check-runs", path, check, error);
    return run && (json_length(annotations) == 0 ||
                   annotate(self, run, json_typed(check, "output", json_type_object), annotations, error));
}

json_object *github_list_checks(GitHub *self, const char *commit, GError **error) {
    g_autofree char *path = g_strdup_printf("%s/commits/%s/check-runs?per_page=100", self->repository_path, commit);
    return http_list(self->http, path, "check_runs", error);
}

gboolean github_put_comment(GitHub *self, guint pull_request, const char *marker, json_object *comment,
                            GError **error) {
    g_autofree char *path = g_strdup_printf("%s/issues/%u/comments", self->repository_path, pull_request);
    g_autofree char *list_path = g_strconcat(path, "?per_page=100", NULL);
    g_autoptr(json_object) done =
        put(&(Search){self, list_path, NULL, "body", marker}, "issues/comments", path, comment, error);
    return done != NULL;
}
