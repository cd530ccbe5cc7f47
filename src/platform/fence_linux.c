// A fence is a Landlock ruleset. Its first version is not used, since that forbids every move between folders.
#include "platform/fence.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

// Older headers lack these two.
enum { ACCESS_REFER = 1 << 13, ACCESS_TRUNCATE = 1 << 14 };
enum { FIRST_WITH_REFER = 2, FIRST_WITH_TRUNCATE = 3 };

static long version(void) {
    return syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

gboolean fence_is_available(void) {
    return version() >= FIRST_WITH_REFER;
}

int fence_new(const GPtrArray *writable) {
    const guint64 of_files = LANDLOCK_ACCESS_FS_WRITE_FILE | (version() >= FIRST_WITH_TRUNCATE ? ACCESS_TRUNCATE : 0);
    const guint64 of_folders = of_files | ACCESS_REFER | LANDLOCK_ACCESS_FS_REMOVE_DIR |
                               LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_DIR |
                               LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_MAKE_SYM;
    const struct landlock_ruleset_attr handled = {.handled_access_fs = of_folders};
    int fence =
        fence_is_available() ? (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0) : NO_FENCE;
    for (guint i = 0; fence != NO_FENCE && i < writable->len; i++) {
        struct landlock_path_beneath_attr rule = {
            .allowed_access = g_file_test(writable->pdata[i], G_FILE_TEST_IS_DIR) ? of_folders : of_files,
            .parent_fd = open(writable->pdata[i], O_PATH | O_CLOEXEC),
        };
        if (rule.parent_fd >= 0) {
            syscall(SYS_landlock_add_rule, fence, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
            close(rule.parent_fd);
        }
    }
    return fence;
}

gboolean fence_enter(int fence) {
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && syscall(SYS_landlock_restrict_self, fence, 0) == 0;
}
