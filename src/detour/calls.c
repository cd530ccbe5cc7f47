// The file functions of libc that .NET and the usual commands call, each in terms of its version that takes a folder.
#include <dirent.h>
#include <fcntl.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "detour/next.h"
#include "detour/rules.h"
#include "detour/shadow.h"
#include "detour/swap.h"

#define LOOK(path) shadow_to_look(AT_FDCWD, (path), &(PathBuffer){""})
#define CHANGE(path) shadow_to_change(AT_FDCWD, (path), &(PathBuffer){""})

#define DEFINE(result, name, ...)                                                                                      \
    result detour_##name(__VA_ARGS__) REPLACES(#name);                                                                 \
    result detour_##name(__VA_ARGS__)
// On a 64-bit system, a function whose name ends in 64 is the same function.
#define ALSO_64(name)                                                                                                  \
    extern __typeof__(detour_##name) detour_##name##64 REPLACES(#name "64") __attribute__((alias(#name)))

static int open_at(int folder, const char *path, int flags, va_list rest) {
    mode_t mode = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, mode_t) : 0;
    PathBuffer buffer;
    for (Rule rule = {0}; path && rules_next(RULE_ALIAS, &rule);)
        if (strcmp(path, rule.subject) == 0)
            return next_open(folder, rule.object, flags, mode);
    if ((flags & O_ACCMODE) != O_RDONLY || (flags & (O_CREAT | O_TRUNC)))
        path = shadow_to_change(folder, path, &buffer);
    else if (path)
        path = swap_for_reading(folder, shadow_to_look(folder, path, &buffer));
    return next_open(folder, path, flags, mode);
}

DEFINE(int, open, const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    int file = open_at(AT_FDCWD, path, flags, rest);
    va_end(rest);
    return file;
}

DEFINE(int, openat, int folder, const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    int file = open_at(folder, path, flags, rest);
    va_end(rest);
    return file;
}

DEFINE(DIR *, opendir, const char *path) {
    int folder = next_open(AT_FDCWD, LOOK(path), O_RDONLY | O_DIRECTORY | O_NONBLOCK | O_CLOEXEC, 0);
    DIR *listing = folder < 0 ? NULL : fdopendir(folder);
    if (folder >= 0 && !listing)
        close(folder);
    return listing;
}

DEFINE(int, stat, const char *path, struct stat *status) {
    return fstatat(AT_FDCWD, LOOK(path), status, 0);
}

DEFINE(int, lstat, const char *path, struct stat *status) {
    return fstatat(AT_FDCWD, LOOK(path), status, AT_SYMLINK_NOFOLLOW);
}

// Programs that were built for glibc before 2.33, as .NET is, call these two.
DEFINE(int, __xstat, int version, const char *path, struct stat *status) {
    (void)version;
    return detour_stat(path, status);
}

DEFINE(int, __lxstat, int version, const char *path, struct stat *status) {
    (void)version;
    return detour_lstat(path, status);
}

DEFINE(int, access, const char *path, int mode) {
    return faccessat(AT_FDCWD, LOOK(path), mode, 0);
}

DEFINE(int, chmod, const char *path, mode_t mode) {
    return fchmodat(AT_FDCWD, CHANGE(path), mode, 0);
}

// A real folder that moved would seem empty.
DEFINE(int, mkdir, const char *path, mode_t mode) {
    PathBuffer buffer;
    const char *seen = shadow_to_look(AT_FDCWD, path, &buffer);
    return mkdirat(AT_FDCWD, faccessat(AT_FDCWD, seen, F_OK, 0) == 0 ? seen : CHANGE(path), mode);
}

DEFINE(int, rmdir, const char *path) {
    return unlinkat(AT_FDCWD, CHANGE(path), AT_REMOVEDIR);
}

DEFINE(int, unlink, const char *path) {
    return unlinkat(AT_FDCWD, CHANGE(path), 0);
}

DEFINE(int, link, const char *from, const char *to) {
    return next_link(CHANGE(from), CHANGE(to));
}

DEFINE(int, symlink, const char *target, const char *path) {
    return next_symlink(target, CHANGE(path));
}

DEFINE(int, renameat2, int from_folder, const char *from, int to_folder, const char *to, unsigned flags) {
    PathBuffer buffers[2];
    return next_rename(from_folder, shadow_to_change(from_folder, from, &buffers[0]), to_folder,
                       shadow_to_change(to_folder, to, &buffers[1]), flags);
}

DEFINE(int, renameat, int from_folder, const char *from, int to_folder, const char *to) {
    return detour_renameat2(from_folder, from, to_folder, to, 0);
}

DEFINE(int, rename, const char *from, const char *to) {
    return detour_renameat2(AT_FDCWD, from, AT_FDCWD, to, 0);
}

ALSO_64(open);
ALSO_64(openat);
ALSO_64(stat);
ALSO_64(lstat);
ALSO_64(__xstat);
ALSO_64(__lxstat);
