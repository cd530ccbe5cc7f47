// The kernel's fence works on whole folders, and cannot tell what it refused. This does both, for programs that use
// libc.
#include "monitor/writes.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "monitor/protocol.h"

static char own_folder[PATH_MAX];

__attribute__((constructor)) static void find_own_folder(void) {
    const char *folder = getenv(MONITOR_FOLDER);
    (void)snprintf(own_folder, sizeof own_folder, "%s/", folder ? folder : "");
}

// Not by open(), which leads back here.
static int open_own(const char *name, int flags) {
    char path[2 * PATH_MAX];
    (void)snprintf(path, sizeof path, "%s%s", own_folder, name);
    return (int)syscall(SYS_openat, AT_FDCWD, path, flags | O_CLOEXEC, 0600);
}

static bool resolve(char *real, int folder, const char *path, bool follows) {
    char whole[PATH_MAX];
    int length = *path == '/' || folder == AT_FDCWD
                     ? snprintf(whole, sizeof whole, "%s", path)
                     : snprintf(whole, sizeof whole, "/proc/self/fd/%d/%s", folder, path);
    if (length >= PATH_MAX || (follows && realpath(whole, real)))
        return length < PATH_MAX;
    char name[NAME_MAX + 1];
    if (snprintf(name, sizeof name, "%s", basename(whole)) > NAME_MAX || !realpath(dirname(whole), real))
        return false;
    size_t end = real[1] ? strlen(real) : 0;
    return snprintf(real + end, PATH_MAX - end, "/%s", name) < (int)(PATH_MAX - end);
}

static bool is_within(const char *path, const char *folder) {
    return strncmp(path, folder, strlen(folder)) == 0;
}

static bool is_listed(int permits, size_t size, const char *path) {
    char *records = mmap(NULL, size, PROT_READ, MAP_PRIVATE, permits, 0);
    if (records == MAP_FAILED)
        return false;
    const char *record = records;
    while (record < records + size && strcmp(record + 1, path) != 0)
        record += strlen(record) + 1;
    munmap(records, size);
    return record < records + size;
}

static bool is_protected(const char *path, const struct statx *file) {
    int permits = open_own(MONITOR_PERMITS, O_RDONLY);
    struct stat list;
    if (permits < 0)
        return false;
    bool is_old = fstat(permits, &list) == 0 && (file->stx_mask & STATX_BTIME) &&
                  (file->stx_btime.tv_sec < list.st_mtim.tv_sec ||
                   (file->stx_btime.tv_sec == list.st_mtim.tv_sec && file->stx_btime.tv_nsec < list.st_mtim.tv_nsec));
    bool protected = is_old && !is_listed(permits, (size_t)list.st_size, path);
    close(permits);
    return protected;
}

// A call that must fail on such a file is left to fail in its own way.
static bool could_harm(Intent intent, mode_t mode) {
    if (intent == INTENT_OPEN)
        return S_ISREG(mode);
    if (intent == INTENT_UNLINK || intent == INTENT_RMDIR)
        return S_ISDIR(mode) == (intent == INTENT_RMDIR);
    return intent != INTENT_CREATE;
}

bool write_begin(Write *self, Intent intent, int folder, const char *path) {
    char *real = self->record + 1;
    int before = errno;
    if (!own_folder[1] || !path || !resolve(real, folder, path, intent == INTENT_OPEN) || is_within(real, own_folder) ||
        is_within(real, "/dev/") || is_within(real, "/proc/"))
        *real = '\0';

    struct statx file;
    bool exists = *real && statx(AT_FDCWD, real, AT_SYMLINK_NOFOLLOW, STATX_TYPE | STATX_BTIME, &file) == 0;
    *self->record = (char)(!exists ? WRITE_CREATED : intent == INTENT_OPEN ? WRITE_CHANGED : WRITE_REMOVED);
    bool is_refused = exists && could_harm(intent, file.stx_mode) && is_protected(real, &file);
    errno = is_refused ? EACCES : before;
    if (is_refused)
        write_end(self, -1);
    return !is_refused;
}

// Whether the file's own permissions, which access() goes by, would have let it happen.
static bool would_be_allowed(const Write *self) {
    char path[PATH_MAX];
    memcpy(path, self->record + 1, sizeof path);
    return access(*self->record == WRITE_CHANGED ? path : dirname(path), W_OK) == 0;
}

int write_end(Write *self, int result) {
    int cause = errno;
    if (self->record[1] && (result >= 0 || (cause == EACCES && would_be_allowed(self)))) {
        *self->record = (char)(result >= 0 ? *self->record : WRITE_REFUSED);
        int log = open_own(MONITOR_LOG, O_WRONLY | O_APPEND | O_CREAT);
        if (log >= 0) {
            (void)!write(log, self->record, strlen(self->record) + 1);
            close(log);
        }
    }
    errno = cause;
    return result;
}
