#include "cli/commands.h"

#include "base/error.h"
#include "cli/pr_step.h"
#include "git/git.h"
#include "net/github.h"
#include "platform/files.h"
#include "pr/check_run.h"
#include "pr/comment.h"

static char *find_commit(const PrStep *step, GError **error) {
    const char *named = step->options->head ? step->options->head : step->actions->commit;
    // The comment needs no checkout of that commit.
    if (named && g_regex_match_simple("^([0-9a-f]{40}|[0-9a-f]{64})\\z", named, G_REGEX_RAW, 0))
        return g_strdup(named);
    return git_merge_base(".", named ? named : "HEAD", named ? named : "HEAD", error);
}

// There is no default address, so that nothing is sent from outside a workflow by mistake.
static GitHub *reach_github(const PrStep *step, GError **error) {
    const Actions *actions = step->actions;
    const char *missing = NULL;
    if (!actions->api_address)
        missing = "GITHUB_API_URL, such as https://api.github.com";
    else if (!actions->repository ||
             !g_regex_match_simple("^[\\w-][\\w.-]*/(?!\\.\\.?\\z)[\\w.-]+\\z", actions->repository, G_REGEX_RAW, 0))
        missing = "GITHUB_REPOSITORY, as OWNER/NAME";
    else if (!actions->token)
        missing = "GITHUB_TOKEN";
    if (!missing)
        return github_new(actions->api_address, actions->token, actions->repository,
                          (Teller){console_tell, step->console}, error);
    fail(error, EXIT_USAGE, "Publishing needs the variable %s. Set it, or try --dry-run.", missing);
    return NULL;
}

static gboolean leave_fork(const PrStep *step) {
    console_note(step->console, "A pull request from a fork has a read-only token, so it gets only job summaries.");
    return TRUE;
}

static Evidence *read_evidence(const PrStep *step, const char *scope, GError **error) {
    g_autofree char *root = pr_step_output_root(step);
    g_autofree char *folder = g_build_filename(root, scope, NULL);
    return evidence_read(folder, step->top, error);
}

static gboolean publish_scope(PrStep *step, GError **error) {
    g_autoptr(Evidence) evidence =
        pr_step_find_top(step, error) ? read_evidence(step, step->options->scope, error) : NULL;
    g_autofree char *commit = evidence ? find_commit(step, error) : NULL;
    if (!commit)
        return FALSE;
    g_autofree char *summary = check_run_job_summary(evidence);
    g_autoptr(json_object) check = check_run_new(evidence, commit, step->actions->run_link);
    g_autoptr(json_object) annotations = check_run_annotations(evidence);
    if (step->options->is_dry) {
        g_autoptr(json_object) payloads = json_object_new_object();
        json_set_text(payloads, "jobSummary", summary);
        json_object_object_add(payloads, "check", json_object_get(check));
        json_object_object_add(payloads, "annotations", json_object_get(annotations));
        pr_step_print(step, payloads);
        return TRUE;
    }
    if (!actions_append(step->actions->summary_path, summary, error))
        return FALSE;
    if (step->actions->is_from_fork)
        return leave_fork(step);
    g_autoptr(GitHub) github = reach_github(step, error);
    if (!github || !github_put_check(github, check, annotations, error))
        return FALSE;
    console_note(step->console, "Published the check '%s'.", json_text(check, "name"));
    return TRUE;
}

// The checks that the scopes in the output folder would have.
static json_object *imagine_checks(PrStep *step, const char *commit, GError **error) {
    g_autofree char *root = pr_step_find_top(step, error) ? pr_step_output_root(step) : NULL;
    g_autoptr(GPtrArray) names = root ? files_list(root, error) : NULL;
    g_autoptr(json_object) checks = names ? json_object_new_array() : NULL;
    for (guint i = 0; names && i < names->len; i++) {
        g_autoptr(Evidence) evidence = read_evidence(step, names->pdata[i], NULL);
        if (evidence)
            json_object_array_add(checks, check_run_new(evidence, commit, NULL));
    }
    return g_steal_pointer(&checks);
}

static gboolean print_comment(PrStep *step, const CommentFacts *facts, GError **error) {
    g_autoptr(json_object) checks = imagine_checks(step, facts->commit, error);
    json_object *comment = checks ? comment_new(checks, facts, error) : NULL;
    g_autoptr(json_object) payloads = json_object_new_object();
    json_object_object_add(payloads, "comment", comment);
    if (comment)
        pr_step_print(step, payloads);
    return comment != NULL;
}

static gboolean publish_comment(PrStep *step, GError **error) {
    const PrOptions *options = step->options;
    g_autofree char *commit = find_commit(step, error);
    CommentFacts facts = {commit, step->actions->run_link, options->selected_count, options->omitted_count,
                          options->most_files};
    guint number = options->pull_request ? options->pull_request : step->actions->pull_request;
    if (!commit || options->is_dry)
        return commit && print_comment(step, &facts, error);
    if (step->actions->is_from_fork)
        return leave_fork(step);
    if (number == 0)
        return fail(error, EXIT_USAGE, "No pull request has started this run. Name one with --pull-request.");
    g_autoptr(GitHub) github = reach_github(step, error);
    g_autoptr(json_object) checks = github ? github_list_checks(github, commit, error) : NULL;
    g_autoptr(json_object) comment = checks ? comment_new(checks, &facts, error) : NULL;
    if (!comment || !github_put_comment(github, number, COMMENT_MARKER, comment, error))
        return FALSE;
    console_note(step->console, "Published the comment on pull request %u.", number);
    return TRUE;
}

gboolean command_pr_publish(const Options *options, Console *console, GError **error) {
    g_auto(PrStep) step = pr_step_begin(options, console);
    if (!options->pr.scope == !options->pr.selected_count)
        return fail(error, EXIT_USAGE,
                    "Give either --scope NAME for a scope's check, or --selected N for the comment.");
    return (options->pr.scope ? publish_scope : publish_comment)(&step, error);
}
