#include "pr/actions.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "base/error.h"
#include "platform/secrets.h"
#include "setup/text_file.h"

static const char *const other_secrets[] = {"ACTIONS_RUNTIME_TOKEN", "ACTIONS_ID_TOKEN_REQUEST_TOKEN", "GITHUB_ENV",
                                            "GITHUB_PATH", "GITHUB_STATE"};

static const char *variable(const char *name) {
    const char *value = g_getenv(name);
    return value && *value ? value : NULL;
}

static const char *repository_of(json_object *side) {
    return json_text(json_typed(side, "repo", json_type_object), "full_name");
}

static void read_event(Actions *self, const char *path) {
    g_autoptr(json_object) event = text_file_read_json(path);
    json_object *pull_request = json_typed(event, "pull_request", json_type_object);
    json_object *head = json_typed(pull_request, "head", json_type_object);
    const char *home = repository_of(json_typed(pull_request, "base", json_type_object));
    self->pull_request = (guint)CLAMP(json_integer(pull_request, "number", 0), 0, G_MAXINT);
    self->commit = g_strdup(json_text(head, "sha"));
    // A fork that has been deleted has no name.
    self->is_from_fork = home && g_strcmp0(repository_of(head), home) != 0;
}

// owner/name/.github/workflows/file.yml@refs/pull/1/merge
static char *workflow_of(const char *reference) {
    const char *path = reference ? strstr(reference, "/.github/workflows/") : NULL;
    return path ? g_strndup(path + 1, strcspn(path + 1, "@")) : NULL;
}

Actions *actions_take(void) {
    const char *server = variable("GITHUB_SERVER_URL"), *repository = variable("GITHUB_REPOSITORY");
    const char *run = variable("GITHUB_RUN_ID"), *base = variable("GITHUB_BASE_REF");
    Actions *self = g_new(Actions, 1);
    *self = (Actions){
        .api_address = g_strdup(variable("GITHUB_API_URL")),
        .repository = g_strdup(repository),
        .run_link = server && repository && run ? g_strjoin("/", server, repository, "actions/runs", run, NULL) : NULL,
        .workflow = workflow_of(variable("GITHUB_WORKFLOW_REF")),
        .base = base ? g_strconcat("origin/", base, NULL) : NULL,
        .obeys_commands = g_strcmp0(variable("GITHUB_ACTIONS"), "true") == 0,
    };
    if (variable("GITHUB_EVENT_PATH"))
        read_event(self, variable("GITHUB_EVENT_PATH"));
    self->output_path = secret_take("GITHUB_OUTPUT");
    self->summary_path = secret_take("GITHUB_STEP_SUMMARY");
    self->token = secret_take("GITHUB_TOKEN");
    g_autofree char *other_token = secret_take("GH_TOKEN");
    self->token = self->token ? self->token : g_steal_pointer(&other_token);
    for (gsize i = 0; i < G_N_ELEMENTS(other_secrets); i++)
        g_free(secret_take(other_secrets[i]));
    return self;
}

void actions_free(Actions *self) {
    g_free(self->token);
    g_free(self->api_address);
    g_free(self->repository);
    g_free(self->run_link);
    g_free(self->workflow);
    g_free(self->base);
    g_free(self->commit);
    g_free(self->output_path);
    g_free(self->summary_path);
    g_free(self);
}

gboolean actions_append(const char *path, const char *text, GError **error) {
    if (!path)
        return TRUE;
    FILE *file = g_fopen(path, "ab");
    gboolean is_written = file && fputs(text, file) >= 0;
    if (file && fclose(file) == 0 && is_written)
        return TRUE;
    return fail(error, EXIT_FAULT, "Cannot add to %s: %s. Check GITHUB_OUTPUT and GITHUB_STEP_SUMMARY.", path,
                g_strerror(errno));
}
