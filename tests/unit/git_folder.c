#include "git_folder.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

void git_folder_do(const char *folder, const char *const *words) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) output = git_run(folder, words, &error);
    if (!output)
        fail_msg("%s", error->message);
}

void git_folder_init(const char *folder) {
    static const char *const settings[][2] = {
        {"GIT_CONFIG_GLOBAL", "/dev/null"}, {"GIT_CONFIG_NOSYSTEM", "1"},
        {"GIT_AUTHOR_NAME", "test"},        {"GIT_AUTHOR_EMAIL", "test@example.com"},
        {"GIT_COMMITTER_NAME", "test"},     {"GIT_COMMITTER_EMAIL", "test@example.com"}};
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++)
        g_setenv(settings[i][0], settings[i][1], TRUE);
    assert_int_equal(g_mkdir_with_parents(folder, 0700), 0);
    git_folder_do(folder, GIT_WORDS("init", "--initial-branch=main"));
}

char *git_folder_commit(const char *folder, const char *message) {
    git_folder_do(folder, GIT_WORDS("add", "--all"));
    git_folder_do(folder, GIT_WORDS("commit", "--allow-empty", "--message", message));
    return git_line(folder, GIT_WORDS("rev-parse", "HEAD"), NULL);
}
