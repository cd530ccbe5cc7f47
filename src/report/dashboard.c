#include "report/dashboard.h"

#include "base/error.h"
#include "git/git.h"
#include "net/http.h"
#include "report/browser.h"
#include "report/json_report.h"
#include "workspace/scratch.h"

struct Dashboard {
    Http *http;
    GString *path;
};

// https://user:password@host:port/owner/name.git, or user@host:owner/name.git
char *dashboard_project_of(const char *remote) {
    g_autoptr(GRegex) form = g_regex_new("^(?|\\w+://(?:[^/]*@)?([^/:]+)(?::\\d+)?/|(?:[^/:]*@)?([^/:]+):(?!/))"
                                         "(.+?)(?:\\.git)?/*$",
                                         G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(form, remote, 0, &match) ? g_match_info_expand_references(match, "\\1/\\2", NULL) : NULL;
}

static char *project_of_repository(void) {
    g_autofree char *remote = git_line(".", GIT_WORDS("remote", "get-url", "origin"), NULL);
    return remote ? dashboard_project_of(remote) : NULL;
}

// A CI checkout is often on no branch.
static char *version_of_repository(void) {
    char *branch = git_line(".", GIT_WORDS("symbolic-ref", "--short", "HEAD"), NULL);
    const char *named = g_getenv("GITHUB_REF_NAME");
    if (branch || (named && *named))
        return branch ? branch : g_strdup(named);
    return git_line(".", GIT_WORDS("rev-parse", "--verify", "HEAD"), NULL);
}

static gboolean has_dot_segment(const char *name) {
    return g_regex_match_simple("(^|/)\\.{0,2}(/|$)", name, G_REGEX_RAW, 0);
}

static gboolean set_path(Dashboard *self, const DashboardOptions *options, GError **error) {
    g_autofree char *project = options->project ? g_strdup(options->project) : project_of_repository();
    g_autofree char *version = options->version ? g_strdup(options->version) : version_of_repository();
    if (!project || has_dot_segment(project))
        return fail(error, EXIT_USAGE,
                    "The dashboard needs the project's name. Give --dashboard-project github.com/OWNER/NAME.");
    if (!version || has_dot_segment(version))
        return fail(error, EXIT_USAGE, "The dashboard needs a version. Give --version and a branch or tag.");
    g_string_append_uri_escaped(self->path, project, "/", FALSE);
    g_string_append_uri_escaped(g_string_append_c(self->path, '/'), version, "/", FALSE);
    if (options->module)
        g_string_append_uri_escaped(g_string_append(self->path, "?module="), options->module, NULL, FALSE);
    return TRUE;
}

Dashboard *dashboard_new(const DashboardOptions *options, Console *console, GError **error) {
    static const char *const headers[] = {"Accept: application/json", NULL};
    if (!options->key) {
        fail(error, EXIT_USAGE, "The dashboard reporter needs a key. Set " DASHBOARD_KEY_VARIABLE ".");
        return NULL;
    }
    Service service = {"The dashboard",
                       options->address,
                       "--dashboard-url",
                       "X-Api-Key: ",
                       options->key,
                       headers,
                       "Check that " DASHBOARD_KEY_VARIABLE " holds the key of this project."};
    g_autoptr(Dashboard) self = g_new(Dashboard, 1);
    *self = (Dashboard){http_new(&service, (Teller){console_tell, console}, error), g_string_new("/api/reports/")};
    return self->http && set_path(self, options, error) ? g_steal_pointer(&self) : NULL;
}

void dashboard_free(Dashboard *self) {
    g_clear_pointer(&self->http, http_free);
    g_string_free(self->path, TRUE);
    g_free(self);
}

static char *json_of(const Report *report, GError **error) {
    g_autoptr(Scratch) scratch = scratch_new(error);
    g_autofree char *path = scratch ? g_build_filename(scratch_path(scratch), "report.json", NULL) : NULL;
    char *json = NULL;
    if (path && json_report_write(report, path, error))
        g_file_get_contents(path, &json, NULL, error);
    return json;
}

gboolean dashboard_upload(const Report *report, Console *console, GError **error) {
    const Dashboard *self = report->dashboard;
    // An upload replaces the last one.
    if (report->results->shard || score_of(report->results).counts[STATUS_PENDING] > 0) {
        console_note(console, "This is only part of a run, so it is not uploaded.");
        return TRUE;
    }
    g_autofree char *json = json_of(report, error);
    g_autoptr(json_object) answer =
        json ? http_call(self->http, &(Request){"PUT", self->path->str, .body = json}, error) : NULL;
    const char *page = json_text(answer, "href");
    if (answer)
        console_note(console, "Uploaded the report to %s", page ? page : "the dashboard.");
    if (report->opens_upload && page && g_regex_match_simple("^https?://", page, G_REGEX_RAW, 0))
        browser_open(console, page);
    return answer != NULL;
}
