// Tests the git runner on real repositories.
#include "git/git.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#include "folder_files.h"
#include "git_folder.h"
#include "temp_folder.h"

static void assert_base(const char *folder, const char *revision, const char *expected) {
    g_autofree char *base = git_merge_base(folder, revision, "HEAD", NULL);
    assert_string_equal(base ? base : "none", expected);
}

static void assert_refused(const char *folder, const char *revision, const char *advice) {
    g_autoptr(GError) error = NULL;
    assert_null(git_merge_base(folder, revision, "HEAD", &error));
    if (!strstr(error->message, advice))
        fail_msg("%s", error->message);
}

static void fields_keep_odd_names(void **state) {
    const char *name = "a \"b\"\n\\é*.cs";
    git_folder_init(*state);
    folder_put(*state, name, "");
    folder_put(*state, "z.cs", "");
    g_autoptr(GPtrArray) fields = git_fields(*state, GIT_WORDS("ls-files", "-z", "--others"), NULL);
    assert_int_equal(fields->len, 2);
    assert_string_equal(fields->pdata[0], name);
}

static void any_revision_leads_to_the_fork(void **state) {
    git_folder_init(*state);
    g_autofree char *fork = git_folder_commit(*state, "the fork");
    git_folder_do(*state, GIT_WORDS("tag", "--message=one", "v1"));
    g_free(git_folder_commit(*state, "later"));
    git_folder_do(*state, GIT_WORDS("checkout", "-b", "work", fork));
    g_free(git_folder_commit(*state, "work"));
    for (const char *const *name = GIT_WORDS("main", "v1", "HEAD~1", ":/the fork", "@{-1}", fork); *name; name++)
        assert_base(*state, *name, fork);
    assert_refused(*state, "--all", "knows no commit '--all'");
    assert_refused(*state, "main^{tree}", "knows no commit");
}

static void a_shallow_clone_says_what_to_fetch(void **state) {
    g_autofree char *origin = g_build_filename(*state, "origin", NULL);
    g_autofree char *clone = g_build_filename(*state, "clone", NULL);
    g_autofree char *address = g_strconcat("file://", origin, NULL);
    git_folder_init(origin);
    g_autofree char *fork = git_folder_commit(origin, "the fork");
    g_free(git_folder_commit(origin, "later"));
    git_folder_do(origin, GIT_WORDS("checkout", "-b", "work", fork));
    g_free(git_folder_commit(origin, "work"));
    git_folder_do(*state, GIT_WORDS("clone", "--depth=1", address, clone));

    assert_refused(clone, "main", "'git fetch --unshallow origin +main:refs/remotes/origin/main'");
    assert_refused(clone, "HEAD~1", "'git fetch --unshallow origin'");
    git_folder_do(clone, GIT_WORDS("fetch", "--depth=1", "origin", "+main:refs/remotes/origin/main"));
    assert_refused(clone, "main", "'git fetch --unshallow'");
    git_folder_do(clone, GIT_WORDS("fetch", "--unshallow", "origin", "+main:refs/remotes/origin/main"));
    assert_base(clone, "main", fork);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST_IN_FOLDER(fields_keep_odd_names),
                                       TEST_IN_FOLDER(any_revision_leads_to_the_fork),
                                       TEST_IN_FOLDER(a_shallow_clone_says_what_to_fetch)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
