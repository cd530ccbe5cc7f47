// Tests which lines count as changed, on real repositories.
#include "git/changes.h"

#include <glib/gstdio.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#include "folder_files.h"
#include "git_folder.h"
#include "temp_folder.h"

#define TEN_LINES "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n"

// As "2-3 7 ^9": a range, a line, and a gap before a line. A new file is "all".
static void assert_lines(const char *folder, const char *revision, const char *name, const char *expected) {
    g_autoptr(GError) error = NULL;
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(Changes) changes = changes_new(folder, revision, &error);
    const LineSet *lines = changes ? changes_lines(changes, path, &error) : NULL;
    g_autoptr(GString) text = g_string_new(error ? error->message : "");
    for (guint i = 0; lines && i < lines->len; i++) {
        LineRange range = g_array_index(lines, LineRange, i);
        g_string_append(text, i ? " " : "");
        if (range.last == G_MAXUINT)
            g_string_append(text, "all");
        else
            g_string_append_printf(text, "%s%u", range.last < range.first ? "^" : "", range.first);
        if (range.last > range.first && range.last != G_MAXUINT)
            g_string_append_printf(text, "-%u", range.last);
    }
    assert_string_equal(text->str, expected);
}

static void begin_with(const char *folder, const char *name, const char *text) {
    git_folder_init(folder);
    folder_put(folder, name, text);
    g_free(git_folder_commit(folder, "first"));
}

static void work_since_the_fork_counts_wherever_it_is(void **state) {
    begin_with(*state, "a.cs", TEN_LINES);
    git_folder_do(*state, GIT_WORDS("branch", "work"));
    folder_put(*state, "a.cs", "theirs\n" TEN_LINES);
    g_free(git_folder_commit(*state, "on main"));
    git_folder_do(*state, GIT_WORDS("checkout", "work"));
    folder_put(*state, "a.cs", "1\nx\ny\n4\n5\n6\n7\n8\n9\n10\n");
    g_free(git_folder_commit(*state, "committed"));
    folder_put(*state, "a.cs", "1\nx\ny\n4\nstaged\n6\n7\n8\n9\n10\n");
    git_folder_do(*state, GIT_WORDS("add", "a.cs"));
    folder_put(*state, "a.cs", "1\nx\ny\n4\nstaged\n6\n@@ -1 +1 @@\n8\n10\n");
    folder_put(*state, "new/b.cs", "");
    folder_put(*state, "ignored.cs", "");
    folder_put(*state, ".gitignore", "ignored.cs");
    assert_lines(*state, "main", "a.cs", "2-3 5 7 ^9");
    assert_lines(*state, "main", "new/b.cs", "all");
    assert_lines(*state, "main", "ignored.cs", "");
}

static void files_can_be_forgotten_by_glob(void **state) {
    begin_with(*state, "a.cs", TEN_LINES);
    folder_put(*state, "src/Generated/b.cs", "");
    folder_put(*state, "src/c.cs", "");
    g_autoptr(Changes) changes = changes_new(*state, "HEAD", NULL);
    assert_true(changes_forget(changes, "src/Generated/*", NULL));
    g_autofree char *forgotten = g_build_filename(*state, "src/Generated/b.cs", NULL);
    assert_false(changes_have(changes, forgotten));
    assert_int_equal(changes_paths(changes)->len, 1);
    assert_true(g_str_has_suffix(changes_paths(changes)->pdata[0], "/c.cs"));
}

static void names_endings_and_settings_do_not_matter(void **state) {
    const char *name = "-a \"b\"\t\n\\é*[1].cs";
    begin_with(*state, name, TEN_LINES);
    folder_put(*state, ".gitattributes", "*.cs binary");
    git_folder_do(*state, GIT_WORDS("config", "diff.external", "false"));
    git_folder_do(*state, GIT_WORDS("config", "diff.interHunkContext", "9"));
    git_folder_do(*state, GIT_WORDS("config", "color.ui", "always"));
    folder_put(*state, name, "1\r\nx\r\n3\r\ny\r\n5\r\n6\r\n7\r\n8\r\n9\r\n10\r\n");
    assert_lines(*state, "HEAD", name, "2 4");
}

static void a_moved_file_has_only_its_edits(void **state) {
    git_folder_init(*state);
    folder_put(*state, "a.cs", "a\n" TEN_LINES);
    folder_put(*state, "b.cs", "b\nb\nb\n");
    folder_put(*state, "c.cs", "c\nc\nc\n");
    g_free(git_folder_commit(*state, "first"));
    git_folder_do(*state, GIT_WORDS("mv", "a.cs", "renamed.cs"));
    git_folder_do(*state, GIT_WORDS("mv", "b.cs", "same.cs"));
    folder_put(*state, "renamed.cs", "x\n" TEN_LINES);
    g_autofree char *old = g_build_filename(*state, "c.cs", NULL);
    assert_int_equal(g_unlink(old), 0);
    folder_put(*state, "unstaged/c.cs", "c\nx\nc\n");
    assert_lines(*state, "HEAD", "renamed.cs", "1");
    assert_lines(*state, "HEAD", "same.cs", "");
    assert_lines(*state, "HEAD", "unstaged/c.cs", "2");
}

static void worktrees_and_submodules_are_followed(void **state) {
    g_autofree char *library = g_build_filename(*state, "library", NULL);
    g_autofree char *first = g_build_filename(*state, "first", NULL);
    g_autofree char *second = g_build_filename(*state, "second", NULL);
    g_autofree char *inner = g_build_filename(second, "lib", NULL);
    begin_with(library, "l.cs", TEN_LINES);
    begin_with(first, "a.cs", TEN_LINES);
    git_folder_do(first, GIT_WORDS("worktree", "add", "-b", "work", second));
    git_folder_do(second, GIT_WORDS("-c", "protocol.file.allow=always", "submodule", "add", library, "lib"));
    g_free(git_folder_commit(second, "with a submodule"));
    folder_put(inner, "l.cs", TEN_LINES "11\n");
    g_free(git_folder_commit(inner, "inside"));
    folder_put(inner, "l.cs", "0\n" TEN_LINES "11\n");
    folder_put(inner, "new.cs", "");
    folder_put(second, "a.cs", "0\n" TEN_LINES);
    assert_lines(second, "HEAD", "a.cs", "1");
    assert_lines(second, "HEAD", "lib/l.cs", "1 12");
    assert_lines(second, "HEAD", "lib/new.cs", "all");
    assert_lines(second, "main", "lib/l.cs", "all");

    // As in a hook.
    g_autofree char *git_folder = git_line(second, GIT_WORDS("rev-parse", "--absolute-git-dir"), NULL);
    g_setenv("GIT_DIR", git_folder, TRUE);
    g_setenv("GIT_DIFF_OPTS", "--unified=3", TRUE);
    assert_lines(second, "HEAD", "lib/l.cs", "1 12");
    g_unsetenv("GIT_DIR");
    g_unsetenv("GIT_DIFF_OPTS");
}

static void any_bytes_give_sane_ranges(G_GNUC_UNUSED void **state) {
    static const char *const pieces[] = {"@@ -", "\n", " +", ",", "0", "7", "4294967295", "-", " @@", "\n@@ -1 +"};
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    guint found = 0;
    for (guint round = 0; round < 5000; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (gint count = g_rand_int_range(random, 1, 12); count > 0; count--)
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_autofree char *exact = g_memdup2(text->str, text->len);
        g_autoptr(LineSet) lines = changes_parse_hunks(exact, text->len);
        for (guint i = 0; i < lines->len; i++, found++)
            assert_in_range(g_array_index(lines, LineRange, i).first, 1, g_array_index(lines, LineRange, i).last + 1);
    }
    assert_true(found > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(work_since_the_fork_counts_wherever_it_is), TEST_IN_FOLDER(files_can_be_forgotten_by_glob),
        TEST_IN_FOLDER(names_endings_and_settings_do_not_matter),  TEST_IN_FOLDER(a_moved_file_has_only_its_edits),
        TEST_IN_FOLDER(worktrees_and_submodules_are_followed),     cmocka_unit_test(any_bytes_give_sane_ranges)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
