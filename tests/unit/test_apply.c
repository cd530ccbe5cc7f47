// Pasting a mutant into a user's file, and taking it out.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <string.h>

#include "apply/applied.h"
#include "apply/source_edit.h"
#include "folder_files.h"
#include "platform/files.h"
#include "temp_folder.h"

#define BYTES(text) g_bytes_new_static(text, sizeof(text) - 1)

static void assert_edit(const char *source, GBytes *before, GBytes *after) {
    guint start = (guint)(strchr(source, '+') - source);
    GBytes *edited = source_edit_apply(
        before, source, &(ResultMutant){.start_byte = start, .end_byte = start + 1, .replacement = "--"});
    assert_true(after ? edited && g_bytes_equal(edited, after) : !edited);
    g_bytes_unref(edited);
    g_bytes_unref(before);
    g_bytes_unref(after);
}

static void keeps_the_encoding(G_GNUC_UNUSED void **state) {
    assert_edit("é+\r\n", BYTES("é+\r\n"), BYTES("é--\r\n"));
    assert_edit("é+", BYTES("\xEF\xBB\xBFé+"), BYTES("\xEF\xBB\xBFé--"));
    assert_edit("é+", BYTES("\xFF\xFE\xE9\0+\0"), BYTES("\xFF\xFE\xE9\0-\0-\0"));
    assert_edit("é+", BYTES("\xFE\xFF\0\xE9\0+"), BYTES("\xFE\xFF\0\xE9\0-\0-"));
    assert_edit("\uFFFD+\uFFFD", BYTES("\xE9+\xE9"), BYTES("\xE9--\xE9"));
}

static void refuses_any_other_text(G_GNUC_UNUSED void **state) {
    assert_edit("é+", BYTES("è+"), NULL);
    assert_edit("a+b", BYTES("a+b\n"), NULL);
    assert_edit("a+b", BYTES("a+"), NULL);
    assert_edit("a+b", BYTES(""), NULL);
}

static const ResultFile file = {"Sum.cs", "first\nx = a + b;\nlast\n"};
static const ResultMutant mutant = {.id = "abc", .start_byte = 10, .end_byte = 15, .replacement = "a - b"};

static gboolean apply_in(const char *folder) {
    g_auto(Applied) applied = {0};
    return applied_begin(&applied, folder, &(Results){folder, &file, .file_count = 1}, &mutant, NULL);
}

static gboolean undo_in(const char *folder, const char *id) {
    g_auto(Applied) applied = {0};
    return applied_undo(&applied, folder, id, NULL);
}

static void undo_keeps_other_edits(void **state) {
    folder_put(*state, "Sum.cs", file.source);
    assert_false(undo_in(*state, NULL));
    assert_true(apply_in(*state));
    folder_put(*state, "Sum.cs", "Log();\nx = a - b;\nlast\nmore\n");
    assert_false(undo_in(*state, "other"));
    assert_true(undo_in(*state, "AB"));
    folder_assert_holds(*state, "Sum.cs", "Log();\nx = a + b;\nlast\nmore\n");
    assert_false(undo_in(*state, NULL));
}

static void undo_leaves_a_file_alone_when_in_doubt(void **state) {
    static const char *const texts[] = {"first\nx = a * b;\nlast\n", "x = a - b;\nx = a - b;\n", ""};
    g_autofree char *path = g_build_filename(*state, "Sum.cs", NULL);
    folder_put(*state, "Sum.cs", file.source);
    assert_true(apply_in(*state));
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        assert_true(g_file_set_contents(path, texts[i], -1, NULL));
        assert_false(undo_in(*state, NULL));
        folder_assert_holds(*state, "Sum.cs", texts[i]);
    }
    folder_assert_holds(*state, "applied/original", file.source);
    // As after `git restore`.
    folder_put(*state, "Sum.cs", file.source);
    assert_true(apply_in(*state));
}

static void keeps_a_link_and_a_mode(void **state) {
    g_autofree char *link = g_build_filename(*state, "Sum.cs", NULL);
    g_autofree char *real = g_build_filename(*state, "Real.cs", NULL);
    folder_put(*state, "Real.cs", file.source);
    assert_true(files_set_mode(real, 0640, NULL) && files_make_link(link, "Real.cs", NULL));
    assert_true(apply_in(*state));
    folder_assert_holds(*state, "Real.cs", "first\nx = a - b;\nlast\n");
    assert_int_equal(files_inspect(link).kind, FILE_LINK);
    assert_int_equal(files_inspect(real).mode, 0640);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_the_encoding),    cmocka_unit_test(refuses_any_other_text),
        TEST_IN_FOLDER(undo_keeps_other_edits),  TEST_IN_FOLDER(undo_leaves_a_file_alone_when_in_doubt),
        TEST_IN_FOLDER(keeps_a_link_and_a_mode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
