// Tests workspaces on a small made-up repository in a temp folder.
#include "platform/files.h"
#include "workspace/workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <linux/capability.h>
#include <setjmp.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cmocka.h>

enum { LARGE_BYTES = 300 * 1024 };

typedef struct {
    char *base, *repository, *real_output, *root;
    GHashTable *overlay;
    GStringChunk *paths;
    Workspace *workspace;
    const char *output, *temp;
} Fixture;

static gboolean inotify_is_exhausted;

// Takes the place of libc's, to act as if the user had no instances left.
int inotify_init1(int flags) {
    errno = EMFILE;
    return inotify_is_exhausted ? -1 : (int)syscall(SYS_inotify_init1, flags);
}

// Lives as long as the fixture.
static const char *at(Fixture *self, const char *folder, const char *relative) {
    g_autofree char *path = g_build_filename(folder, relative, NULL);
    return g_string_chunk_insert(self->paths, path);
}

// In place, as most programs write.
static gboolean try_write(const char *path, const char *text) {
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NONBLOCK, 0644);
    if (file < 0)
        return FALSE;
    gboolean written = write(file, text, strlen(text)) >= 0;
    close(file);
    return written;
}

static void put(const char *path, const char *text) {
    g_autofree char *folder = g_path_get_dirname(path);
    assert_int_equal(g_mkdir_with_parents(folder, 0755), 0);
    assert_true(try_write(path, text));
}

static void assert_holds(const char *path, const char *expected) {
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    assert_string_equal(text, expected);
}

static void assert_absent(const char *path) {
    assert_int_equal(files_inspect(path).kind, FILE_ABSENT);
}

// Changes the first byte, and keeps the size and the time.
static void tamper(const char *path, char byte) {
    FileInfo before = files_inspect(path);
    int file = before.kind == FILE_REGULAR && before.size > 0 ? open(path, O_WRONLY) : -1;
    if (file < 0)
        return;
    assert_int_equal(write(file, &byte, 1), 1);
    close(file);
    assert_true(files_set_modified(path, before.modified_ns, NULL));
}

static int compare_paths(const void *first, const void *second) {
    return strcmp(*(char *const *)first, *(char *const *)second);
}

// Everything below `top`, one sorted line each. It reads what is locked too, which counts as a change to the watch.
static char *describe(const char *top) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) modes = g_array_new(FALSE, FALSE, sizeof(guint));
    g_ptr_array_add(paths, g_strdup(top));
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        FileInfo info = files_inspect(path);
        g_array_append_val(modes, info.mode);
        if (info.kind != FILE_LINK && access(path, info.kind == FILE_FOLDER ? R_OK | X_OK : R_OK) != 0)
            assert_int_equal(chmod(path, 0700), 0);
        g_autofree char *content = info.kind == FILE_LINK ? g_file_read_link(path, NULL) : NULL;
        if (info.kind == FILE_REGULAR)
            assert_true(g_file_get_contents(path, &content, NULL, NULL));
        g_autoptr(GPtrArray) names = info.kind == FILE_FOLDER ? files_list(path, NULL) : NULL;
        for (guint n = 0; names && n < names->len; n++)
            g_ptr_array_add(paths, g_build_filename(path, names->pdata[n], NULL));
        g_ptr_array_add(lines, g_strdup_printf("%s kind %d mode %o time %" G_GINT64_FORMAT " content %x", path,
                                               info.kind, info.mode, info.kind == FILE_REGULAR ? info.modified_ns : 0,
                                               content ? g_str_hash(content) : 0));
    }
    for (guint i = paths->len; i-- > 0;)
        if (files_inspect(paths->pdata[i]).mode != g_array_index(modes, guint, i))
            assert_int_equal(chmod(paths->pdata[i], g_array_index(modes, guint, i)), 0);
    g_ptr_array_sort(lines, compare_paths);
    g_ptr_array_add(lines, NULL);
    return g_strjoinv("\n", (char **)lines->pdata);
}

static int set_up(void **state) {
    Fixture *self = *state = g_new0(Fixture, 1);
    g_autofree char *base = g_dir_make_tmp("workspace-test-XXXXXX", NULL);
    self->base = files_resolve(base);
    self->repository = g_build_filename(self->base, "repo", NULL);
    self->real_output = g_build_filename(self->repository, "bin", "Debug", NULL);
    self->root = g_build_filename(self->base, "w", NULL);
    self->overlay = g_hash_table_new(g_str_hash, g_str_equal);
    self->paths = g_string_chunk_new(1024);
    g_autofree char *large = g_strnfill(LARGE_BYTES, 'L');
    put(at(self, self->repository, "data/input.txt"), "input");
    put(at(self, self->real_output, "Shop.dll"), "original");
    put(at(self, self->real_output, "Large.dll"), large);
    put(at(self, self->real_output, "de/Shop.resources.dll"), "german");
    return 0;
}

static int tear_down(void **state) {
    Fixture *self = *state;
    inotify_is_exhausted = FALSE;
    workspace_free(self->workspace);
    gboolean removed = files_remove(self->base, NULL);
    g_free(self->base);
    g_free(self->repository);
    g_free(self->real_output);
    g_free(self->root);
    g_hash_table_unref(self->overlay);
    g_string_chunk_free(self->paths);
    g_free(self);
    return !removed;
}

static void assert_no_error(const GError *error) {
    assert_string_equal(error ? error->message : "", "");
}

static const WorkspaceState *capture(Fixture *self) {
    g_autoptr(GError) error = NULL;
    const WorkspaceState *state = workspace_capture(self->workspace, &error);
    assert_no_error(error);
    assert_non_null(state);
    return state;
}

static void restore(Fixture *self, const WorkspaceState *state) {
    g_autoptr(GError) error = NULL;
    gboolean restored = workspace_restore(self->workspace, state, &error);
    assert_no_error(error);
    assert_true(restored);
}

static const WorkspaceState *start(Fixture *self) {
    g_autoptr(GError) error = NULL;
    self->workspace = workspace_new(self->root, self->real_output, self->overlay, &error);
    assert_no_error(error);
    self->output = workspace_output(self->workspace);
    self->temp = workspace_temp(self->workspace);
    return capture(self);
}

static void overlay(Fixture *self, const char *relative, const char *text) {
    const char *file = at(self, self->base, text);
    put(file, text);
    g_hash_table_insert(self->overlay, (char *)relative, (char *)file);
}

static void copy_keeps_attributes_and_reaches_the_repository(void **state) {
    Fixture *self = *state;
    const char *real = at(self, self->real_output, "Shop.dll");
    assert_int_equal(chmod(real, 0751), 0);
    assert_true(files_set_modified(real, -1234567890123, NULL));
    start(self);

    g_autofree char *mirrored = workspace_mirror_of(self->workspace, self->real_output);
    assert_string_equal(mirrored, self->output);
    assert_string_equal(at(self, at(self, self->root, "m"), self->real_output), self->output);
    FileInfo copy = files_inspect(at(self, self->output, "Shop.dll"));
    assert_int_equal(copy.mode, 0751);
    assert_int_equal(copy.modified_ns, files_inspect(real).modified_ns);
    assert_false(copy.has_other_names);
    assert_holds(at(self, self->output, "de/Shop.resources.dll"), "german");
    assert_holds(at(self, self->output, "../../data/input.txt"), "input");
}

static void overlay_and_writes_never_reach_the_real_output(void **state) {
    Fixture *self = *state;
    put(at(self, self->repository, "lib/Lib.dll"), "library");
    assert_int_equal(symlink(at(self, self->real_output, "Large.dll"), at(self, self->real_output, "absolute")), 0);
    assert_int_equal(symlink(at(self, self->real_output, "later"), at(self, self->real_output, "dangling")), 0);
    assert_int_equal(symlink("de/Shop.resources.dll", at(self, self->real_output, "relative")), 0);
    assert_int_equal(symlink("../../lib/Lib.dll", at(self, self->real_output, "Lib.dll")), 0);
    assert_int_equal(symlink("../../lib", at(self, self->real_output, "plugins")), 0);
    assert_int_equal(symlink("../../data", at(self, self->real_output, "data")), 0);
    assert_int_equal(symlink("loop", at(self, self->real_output, "loop")), 0);
    assert_int_equal(symlink(self->repository, at(self, self->real_output, "up")), 0);
    assert_int_equal(symlink(self->real_output, at(self, self->repository, "latest")), 0);
    overlay(self, "Shop.dll", "woven");
    overlay(self, "plugins/Lib.dll", "woven-plugin");
    overlay(self, "new/deep/Host.dll", "host");
    g_autofree char *before = describe(self->repository);
    start(self);

    assert_holds(at(self, self->output, "Shop.dll"), "woven");
    assert_holds(at(self, self->output, "plugins/Lib.dll"), "woven-plugin");
    assert_holds(at(self, self->output, "new/deep/Host.dll"), "host");
    assert_holds(at(self, self->output, "Lib.dll"), "library");
    assert_holds(at(self, self->output, "data/input.txt"), "input");
    const char *ways[] = {"absolute", "dangling", "relative", "Lib.dll", "up/bin/Debug/a", "../../latest/b", "../c"};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++)
        assert_true(try_write(at(self, self->output, ways[i]), ways[i]));
    assert_holds(at(self, self->output, "Large.dll"), "absolute");
    assert_holds(at(self, self->output, "later"), "dangling");
    assert_holds(at(self, self->output, "de/Shop.resources.dll"), "relative");

    workspace_free(self->workspace);
    self->workspace = NULL;
    assert_absent(self->root);
    g_autofree char *after = describe(self->repository);
    assert_string_equal(after, before);
}

static void bad_arguments_fail_and_leave_nothing(void **state) {
    Fixture *self = *state;
    g_autoptr(GError) error = NULL;
    assert_null(workspace_new(self->repository, self->real_output, NULL, NULL));
    assert_holds(at(self, self->real_output, "Shop.dll"), "original");
    assert_null(workspace_new(self->root, at(self, self->base, "missing"), NULL, NULL));
    overlay(self, "../outside.dll", "woven");
    assert_null(workspace_new(self->root, self->real_output, self->overlay, &error));
    assert_non_null(strstr(error->message, "../outside.dll"));
    assert_absent(self->root);
}

static void capture_without_a_change_returns_the_same_state(void **state) {
    Fixture *self = *state;
    const WorkspaceState *first = start(self);
    assert_ptr_equal(capture(self), first);
    put(at(self, self->output, "brief"), "x");
    assert_int_equal(unlink(at(self, self->output, "brief")), 0);
    assert_ptr_equal(capture(self), first);
    put(at(self, self->temp, "lasting"), "x");
    assert_ptr_not_equal(capture(self), first);
    restore(self, first);
    assert_ptr_equal(capture(self), first);
}

static void restore_replaces_only_changed_content(void **state) {
    Fixture *self = *state;
    const WorkspaceState *first = start(self);
    const char *shop = at(self, self->output, "Shop.dll"), *large = at(self, self->output, "Large.dll");
    // Held open, as by a frozen process, so that their inode numbers cannot be given out again.
    int held_shop = open(shop, O_RDONLY), held_large = open(large, O_RDONLY);
    FileInfo shop_before = files_inspect(shop), large_before = files_inspect(large);
    tamper(shop, 'O');
    assert_int_equal(chmod(large, 0), 0);
    restore(self, first);

    assert_holds(shop, "original");
    assert_int_not_equal(files_inspect(shop).inode, shop_before.inode);
    assert_int_equal(files_inspect(large).inode, large_before.inode);
    assert_int_equal(files_inspect(large).mode, large_before.mode);
    close(held_shop);
    close(held_large);
}

static void restore_notices_a_write_through_a_mapping(void **state) {
    Fixture *self = *state;
    const WorkspaceState *first = start(self);
    int file = open(at(self, self->output, "Shop.dll"), O_RDWR);
    char *bytes = mmap(NULL, 1, PROT_WRITE, MAP_SHARED, file, 0);
    assert_ptr_not_equal(bytes, MAP_FAILED);
    close(file);
    bytes[0] = 'O';
    munmap(bytes, 1);
    restore(self, first);
    assert_holds(at(self, self->output, "Shop.dll"), "original");
}

static void restore_does_not_follow_a_link_that_replaced_a_folder(void **state) {
    Fixture *self = *state;
    const WorkspaceState *first = start(self);
    const char *data = at(self, self->repository, "data");
    assert_true(files_remove(at(self, self->output, "de"), NULL));
    assert_int_equal(symlink(data, at(self, self->output, "de")), 0);
    put(at(self, self->temp, "new/file"), "x");
    assert_int_equal(symlink(data, at(self, self->temp, "new/link")), 0);
    assert_int_equal(unlink(at(self, self->output, "../../data")), 0);
    restore(self, first);

    assert_absent(at(self, self->temp, "new"));
    assert_absent(at(self, data, "Shop.resources.dll"));
    assert_holds(at(self, self->output, "de/Shop.resources.dll"), "german");
    assert_holds(at(self, self->output, "../../data/input.txt"), "input");
}

static void restore_deletes_folders_deeper_than_a_path_can_name(void **state) {
    Fixture *self = *state;
    const WorkspaceState *first = start(self);
    int folder = open(self->temp, O_RDONLY);
    for (int depth = 0; depth < 1500; depth++) {
        assert_int_equal(mkdirat(folder, "deep", 0700), 0);
        int child = openat(folder, "deep", O_RDONLY);
        assert_int_equal(fchmod(folder, 0), 0);
        close(folder);
        folder = child;
    }
    close(folder);
    restore(self, first);
    assert_int_equal(rmdir(self->temp), 0);
}

static void restore_survives_more_events_than_the_queue_holds(void **state) {
    Fixture *self = *state;
    const WorkspaceState *first = start(self);
    g_autofree char *setting = NULL;
    assert_true(g_file_get_contents("/proc/sys/fs/inotify/max_queued_events", &setting, NULL, NULL));
    const char *files[] = {at(self, self->temp, "a"), at(self, self->temp, "b")};
    put(files[0], "a");
    put(files[1], "b");
    // The kernel merges equal events that follow each other, hence two files.
    for (gint64 left = MIN(g_ascii_strtoll(setting, NULL, 10), 1 << 20); left >= 0; left--)
        assert_int_equal(chmod(files[left % 2], 0600), 0);
    tamper(at(self, self->output, "de/Shop.resources.dll"), 'G');
    restore(self, first);
    assert_absent(files[0]);
    assert_holds(at(self, self->output, "de/Shop.resources.dll"), "german");
}

static void rebuilt_output_is_an_error_only_when_it_is_needed(void **state) {
    Fixture *self = *state;
    const WorkspaceState *first = start(self);
    put(at(self, self->real_output, "Shop.dll"), "rebuilt");
    put(at(self, self->real_output, "Large.dll"), "rebuilt");
    put(at(self, self->output, "Shop.dll"), "damaged");
    restore(self, first);
    assert_holds(at(self, self->output, "Shop.dll"), "original");

    g_autoptr(GError) error = NULL;
    put(at(self, self->output, "Large.dll"), "damaged");
    assert_false(workspace_restore(self->workspace, first, &error));
    assert_non_null(strstr(error->message, "Large.dll has changed"));
    assert_false(workspace_restore(self->workspace, first, NULL));
}

// No name leads out of the workspace, and the links that the changes make lead nowhere.
static const char *random_path(Fixture *self, GRand *random) {
    static const char *const names[] = {"a", "a", "b", "de", "Shop.dll", "Large.dll"};
    const char *tops[] = {self->output, self->temp, at(self, self->output, "..")};
    const char *path = tops[g_rand_int_range(random, 0, G_N_ELEMENTS(tops))];
    for (int depth = g_rand_int_range(random, 1, 4); depth > 0; depth--) {
        path = at(self, path, names[g_rand_int_range(random, 0, G_N_ELEMENTS(names))]);
        if (files_inspect(path).kind != FILE_FOLDER)
            break;
    }
    return path;
}

// A change that does not fit what is there simply fails.
static gboolean change_at_random(Fixture *self, GRand *random) {
    static const guint modes[] = {0, 0200, 0400, 0500, 0644, 0755, 0755, 0777};
    const char *path = random_path(self, random);
    const char text[] = {(char)g_rand_int_range(random, 'a', 'z'), g_rand_boolean(random) ? '!' : '\0', '\0'};
    switch (g_rand_int_range(random, 0, 12)) {
    case 0:
    case 1:
        return files_inspect(path).kind != FILE_LINK && try_write(path, text);
    case 2:
        tamper(path, text[0]);
        return TRUE;
    case 3:
        return files_remove(path, NULL);
    case 4:
    case 5:
        return rename(path, random_path(self, random)) == 0;
    case 6:
        return files_set_mode(path, modes[g_rand_int_range(random, 0, G_N_ELEMENTS(modes))], NULL);
    case 7:
        return files_set_modified(path, g_rand_int(random), NULL);
    case 8:
        return files_make_link(path, at(self, "nowhere", text), NULL);
    case 9:
        return files_make_empty(path, g_rand_boolean(random) ? FILE_PIPE : FILE_SOCKET, NULL);
    default:
        return files_make_folder(path, NULL);
    }
}

static char *describe_workspace(Fixture *self) {
    g_autofree char *repository = workspace_mirror_of(self->workspace, self->repository);
    g_autofree char *mirror = describe(repository);
    g_autofree char *temp = describe(self->temp);
    return g_strjoin("\n", mirror, temp, NULL);
}

static void check_random_changes(Fixture *self, guint32 seed, int rounds) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GPtrArray) states = g_ptr_array_new();
    g_autoptr(GPtrArray) descriptions = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *repository_before = describe(self->repository);
    g_ptr_array_add(states, (void *)start(self));
    g_ptr_array_add(descriptions, describe_workspace(self));
    int changes = 0;
    for (int round = 0; round < rounds; round++) {
        for (int left = g_rand_int_range(random, 0, 16); left > 0; left--)
            changes += change_at_random(self, random);
        guint index = g_rand_int_range(random, 0, (int)states->len);
        if (g_rand_int_range(random, 0, 3) == 0) {
            index = states->len;
            g_ptr_array_add(descriptions, describe_workspace(self));
            g_ptr_array_add(states, (void *)capture(self));
        } else {
            restore(self, states->pdata[index]);
        }
        g_autofree char *actual = describe_workspace(self);
        assert_string_equal(actual, descriptions->pdata[index]);
        assert_ptr_equal(capture(self), states->pdata[index]);
    }
    assert_true(changes > rounds);
    g_autofree char *repository_after = describe(self->repository);
    assert_string_equal(repository_after, repository_before);
}

static void restore_undoes_random_changes(void **state) {
    check_random_changes(*state, 1, 400);
}

static void restore_undoes_random_changes_without_inotify(void **state) {
    inotify_is_exhausted = TRUE;
    check_random_changes(*state, 2, 100);
}

// Root may read any folder, which would make the tests of modes pass for no reason.
static int drop_capabilities(void **state) {
    (void)state;
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {0};
    return (int)syscall(SYS_capset, &header, none);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(copy_keeps_attributes_and_reaches_the_repository),
        TEST(overlay_and_writes_never_reach_the_real_output),
        TEST(bad_arguments_fail_and_leave_nothing),
        TEST(capture_without_a_change_returns_the_same_state),
        TEST(restore_replaces_only_changed_content),
        TEST(restore_notices_a_write_through_a_mapping),
        TEST(restore_does_not_follow_a_link_that_replaced_a_folder),
        TEST(restore_deletes_folders_deeper_than_a_path_can_name),
        TEST(restore_survives_more_events_than_the_queue_holds),
        TEST(rebuilt_output_is_an_error_only_when_it_is_needed),
        TEST(restore_undoes_random_changes),
        TEST(restore_undoes_random_changes_without_inotify),
    };
    return cmocka_run_group_tests(tests, drop_capabilities, NULL);
}
