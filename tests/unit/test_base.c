// Tests file patterns and the arithmetic of paths.
#include "base/error.h"
#include "base/glob.h"
#include "base/paths.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static void globs_match_whole_paths(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *pattern, *path;
        gboolean matches;
    } rows[] = {
        {"*.cs", "Cart.cs", TRUE},
        {"*.cs", "src/Cart.cs", FALSE},
        {"*.cs", "Cart.csx", FALSE},
        {"*.cs", "Cart.cs\n", FALSE},
        {"**/*.cs", "Cart.cs", TRUE},
        {"**/*.cs", "a/b/Cart.cs", TRUE},
        {"**/Cart.cs", "a/MyCart.cs", FALSE},
        {"src/**", "src/a/b.cs", TRUE},
        {"src/**/b.cs", "src/b.cs", TRUE},
        {"./src/?.cs", "src/a.cs", TRUE},
        {"src?a.cs", "src/a.cs", FALSE},
        {"src\\*.CS", "SRC/a.cs", TRUE},
        {"?.cs", "é.cs", TRUE},
        {"É.cs", "é.cs", TRUE},
        {"[a-c].cs", "b.cs", TRUE},
        {"[!a-c].cs", "b.cs", FALSE},
        {"[!a-c].cs", "d.cs", TRUE},
        {"a[!x]b.cs", "a/b.cs", FALSE},
        {"[]].cs", "].cs", TRUE},
        {"[!]].cs", "a.cs", TRUE},
        {"[^a].cs", "b.cs", FALSE},
        {"[a.cs", "[a.cs", TRUE},
        {"a+(b) {1}$.cs", "a+(b) {1}$.cs", TRUE},
        {"a.cs", "axcs", FALSE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(GRegex) glob = glob_compile(rows[i].pattern, NULL);
        if (!glob || g_regex_match(glob, rows[i].path, 0, NULL) != rows[i].matches)
            fail_msg("'%s' on '%s'", rows[i].pattern, rows[i].path);
    }
}

static void a_backward_range_is_refused(G_GNUC_UNUSED void **state) {
    g_autoptr(GError) error = NULL;
    assert_null(glob_compile("[z-a].cs", &error));
    assert_int_equal(error_exit_code(error), EXIT_USAGE);
    assert_non_null(strstr(error->message, "[z-a].cs"));
}

static void paths_relate_by_whole_names(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *path, *folder;
        gboolean is_within;
        const char *common, *relative;
    } rows[] = {
        {"/a/b/c.cs", "/a/b", TRUE, "/a/b", "c.cs"},       {"/a/b", "/a/b", TRUE, "/a/b", ""},
        {"/a/bc/d.cs", "/a/b", FALSE, "/a", "../bc/d.cs"}, {"/a/d.cs", "/a/b/c", FALSE, "/a", "../../d.cs"},
        {"/x/y.cs", "/a/b", FALSE, "/", "../../x/y.cs"},   {"/x/y.cs", "/", TRUE, "/", "x/y.cs"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *common = path_common_folder(rows[i].folder, rows[i].path);
        g_autofree char *relative = path_relative(rows[i].path, rows[i].folder);
        assert_int_equal(path_is_within(rows[i].path, rows[i].folder), rows[i].is_within);
        assert_string_equal(common, rows[i].common);
        assert_string_equal(relative, rows[i].relative);
    }
}

static void only_the_last_name_has_an_extension(G_GNUC_UNUSED void **state) {
    g_autofree char *replaced = path_with_extension("/a/Shop.Tests.dll", ".deps.json");
    g_autofree char *added = path_with_extension("/a.b/Shop", ".pdb");
    assert_string_equal(replaced, "/a/Shop.Tests.deps.json");
    assert_string_equal(added, "/a.b/Shop.pdb");
    assert_true(path_has_suffix("Shop.SLN", ".sln"));
    assert_false(path_has_suffix("Shop.slnx", ".sln"));
    assert_false(path_has_suffix("ln", ".sln"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(globs_match_whole_paths),
        cmocka_unit_test(a_backward_range_is_refused),
        cmocka_unit_test(paths_relate_by_whole_names),
        cmocka_unit_test(only_the_last_name_has_an_extension),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
