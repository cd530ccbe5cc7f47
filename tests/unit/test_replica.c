// Tests the copy of a repository that --verify edits.
#include "folder_files.h"
#include "platform/files.h"
#include "temp_folder.h"
#include "verify/replica.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

typedef struct {
    char *root, *copy, *source;
    GPtrArray *projects;
    Replica *replica;
} Scene;

static void link_in(const char *folder, const char *name, const char *target) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *whole = g_build_filename(folder, target, NULL);
    assert_true(files_make_link(path, whole, NULL));
}

static Scene scene_in(const char *folder) {
    folder_put(folder, "Directory.Build.props", "above");
    folder_put(folder, "outside/Far.cs", "far");
    folder_put(folder, "repo/src/A.csproj", "");
    folder_put(folder, "repo/src/A.cs", "a + b");
    folder_put(folder, "repo/src/bin/A.dll", "built");
    folder_put(folder, "repo/data/bin/sample", "data");
    link_in(folder, "repo/near", "repo/src");
    link_in(folder, "repo/far", "outside");
    g_autofree char *place = g_build_filename(folder, "replica", NULL);
    Scene self = {.root = g_build_filename(folder, "repo", NULL), .projects = g_ptr_array_new()};
    self.source = g_build_filename(self.root, "src/A.cs", NULL);
    self.replica = replica_new(place, self.root, self.projects, NULL);
    assert_non_null(self.replica);
    self.copy = replica_path(self.replica, self.root);
    return self;
}

static void scene_clear(Scene *self) {
    replica_free(self->replica);
    folder_assert_holds(self->root, "src/A.cs", "a + b");
    folder_assert_holds(self->root, "far/Far.cs", "far");
    g_ptr_array_unref(self->projects);
    g_free(self->root);
    g_free(self->copy);
    g_free(self->source);
}

static void it_has_the_sources_and_what_lies_above_but_no_output(void **state) {
    Scene scene = scene_in(*state);
    folder_assert_holds(scene.copy, "../Directory.Build.props", "above");
    folder_assert_holds(scene.copy, "far/Far.cs", "far");
    folder_assert_holds(scene.copy, "data/bin/sample", "data");
    folder_assert_holds(scene.copy, "src/bin/A.dll", NULL);
    scene_clear(&scene);
}

static void an_edit_never_follows_a_link_to_a_real_file(void **state) {
    Scene scene = scene_in(*state);
    g_autofree char *near = g_build_filename(scene.root, "near/A.cs", NULL);
    g_autofree char *far = g_build_filename(scene.root, "far/Far.cs", NULL);
    assert_true(replica_edit(scene.replica, near, "a - b", NULL));
    folder_assert_holds(scene.copy, "src/A.cs", "a - b");
    assert_false(replica_edit(scene.replica, far, "edited", NULL));
    scene_clear(&scene);
}

static void a_reset_undoes_all_but_the_build(void **state) {
    Scene scene = scene_in(*state);
    g_autofree char *source = replica_path(scene.replica, scene.source);
    assert_true(files_set_modified(scene.source, 1, NULL));
    assert_true(replica_edit(scene.replica, scene.source, "a - b", NULL));
    gint64 edited_ns = files_inspect(source).modified_ns;
    folder_put(scene.copy, "src/bin/A.dll", "rebuilt");
    folder_put(scene.copy, "left/by/a.test", "");
    assert_true(replica_reset(scene.replica, NULL));
    folder_assert_holds(scene.copy, "src/A.cs", "a + b");
    assert_true(files_inspect(source).modified_ns >= edited_ns);
    folder_assert_holds(scene.copy, "src/bin/A.dll", "rebuilt");
    folder_assert_holds(scene.copy, "left/by/a.test", NULL);
    scene_clear(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(it_has_the_sources_and_what_lies_above_but_no_output),
        TEST_IN_FOLDER(an_edit_never_follows_a_link_to_a_real_file),
        TEST_IN_FOLDER(a_reset_undoes_all_but_the_build),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
