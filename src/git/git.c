#include "git/git.h"

#include <string.h>

#include "base/error.h"
#include "platform/process.h"

GString *git_run(const char *folder, const char *const *words, GError **error) {
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add(command, "git");
    for (const char *const *word = words; *word; word++)
        g_strv_builder_add(command, *word);
    g_auto(GStrv) arguments = g_strv_builder_end(command);
    // A blobless clone fetches as it goes, and must not wait for a password that nobody will type. What git sets for a
    // hook holds only in the hook's own folder.
    const char *const settings[] = {"GIT_LITERAL_PATHSPECS=1",
                                    "GIT_OPTIONAL_LOCKS=0",
                                    "GIT_TERMINAL_PROMPT=0",
                                    "GIT_DIFF_OPTS",
                                    "GIT_DIR",
                                    "GIT_INDEX_FILE",
                                    "GIT_WORK_TREE",
                                    NULL};
    g_auto(Captured) captured = {0};
    g_autoptr(GError) cause = NULL;
    if (!process_capture(&(ProcessOptions){.arguments = (const char **)arguments, folder, settings}, &captured, &cause))
        fail(error, EXIT_FAULT, "Cannot run git: %s. Check that it is on the PATH.", cause->message);
    else if (captured.exit_code != 0)
        fail(error, EXIT_FAULT, "'git %s' failed in %s:\n  %s", words[0], folder, g_strstrip(captured.errors->str));
    else
        return g_string_new_len(captured.output->str, (gssize)captured.output->len);
    return NULL;
}

char *git_line(const char *folder, const char *const *words, GError **error) {
    GString *output = git_run(folder, words, error);
    if (output && g_str_has_suffix(output->str, "\n"))
        g_string_truncate(output, output->len - 1);
    return output ? g_string_free(output, FALSE) : NULL;
}

GPtrArray *git_fields(const char *folder, const char *const *words, GError **error) {
    g_autoptr(GString) output = git_run(folder, words, error);
    if (!output)
        return NULL;
    GPtrArray *fields = g_ptr_array_new_with_free_func(g_free);
    for (const char *at = output->str; at < output->str + output->len; at += strlen(at) + 1)
        g_ptr_array_add(fields, g_strdup(at));
    return fields;
}

char *git_top(const char *folder, GError **error) {
    g_autoptr(GError) cause = NULL;
    char *top = git_line(folder, GIT_WORDS("rev-parse", "--show-toplevel"), &cause);
    if (!top)
        fail(error, EXIT_USAGE, "%s\nChanges can be found only in a git working tree.", cause->message);
    return top;
}

static gboolean is_shallow(const char *folder) {
    g_autofree char *answer = git_line(folder, GIT_WORDS("rev-parse", "--is-shallow-repository"), NULL);
    return g_strcmp0(answer, "true") == 0;
}

// In two steps, since a suffix would become part of a revision such as ":/words of a message".
static char *commit_of(const char *folder, const char *revision) {
    g_autofree char *object =
        git_line(folder, GIT_WORDS("rev-parse", "--verify", "--quiet", "--end-of-options", revision), NULL);
    g_autofree char *peeled = object && *object != '^' ? g_strconcat(object, "^{commit}", NULL) : NULL;
    return peeled ? git_line(folder, GIT_WORDS("rev-parse", "--verify", "--quiet", peeled), NULL) : NULL;
}

static char *find_commit(const char *folder, const char *revision, GError **error) {
    g_autofree char *remote = g_strconcat("origin/", revision, NULL);
    char *commit = commit_of(folder, revision);
    // A CI checkout has other branches only under the remote's name.
    if (commit || (commit = commit_of(folder, remote)))
        return commit;
    const char *branch = g_str_has_prefix(revision, "origin/") ? revision + strlen("origin/") : revision;
    g_autofree char *name = g_strndup(branch, strcspn(branch, "~^"));
    gboolean is_branch = *name && !g_str_equal(name, "HEAD") && strspn(name, "0123456789abcdef") < strlen(name);
    g_autofree char *wanted = is_branch ? g_strdup_printf(" +%s:refs/remotes/origin/%s", name, name) : g_strdup("");
    fail(error, EXIT_USAGE, "git knows no commit '%s' in %s. Check the name, or run 'git fetch%s origin%s'.", revision,
         folder, is_shallow(folder) ? " --unshallow" : "", wanted);
    return NULL;
}

char *git_merge_base(const char *folder, const char *base, const char *head, GError **error) {
    g_autofree char *first = find_commit(folder, base, error);
    g_autofree char *second = first ? find_commit(folder, head, error) : NULL;
    char *shared = second ? git_line(folder, GIT_WORDS("merge-base", first, second), NULL) : NULL;
    if (second && !shared && is_shallow(folder))
        fail(error, EXIT_USAGE,
             "This clone is too shallow to hold the commit at which '%s' left '%s'. Run 'git fetch --unshallow', or "
             "give actions/checkout 'fetch-depth: 0'.",
             head, base);
    else if (second && !shared)
        fail(error, EXIT_USAGE, "'%s' and '%s' share no commit. Name a revision from the same history.", head, base);
    return shared;
}
