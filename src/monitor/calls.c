// Stands in for libc's functions that write by name. Most go straight to the kernel.
#include <dlfcn.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "monitor/writes.h"

#pragma GCC visibility push(default)

#define WATCHED(intent, folder, path, call)                                                                            \
    Write watched;                                                                                                     \
    return write_begin(&watched, intent, folder, path) ? write_end(&watched, (int)(call)) : -1

static int open_watched(int folder, const char *path, int flags, va_list rest) {
    mode_t mode = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, mode_t) : 0;
    if ((flags & O_ACCMODE) == O_RDONLY && !(flags & (O_CREAT | O_TRUNC)))
        return (int)syscall(SYS_openat, folder, path, flags, mode);
    WATCHED(flags & O_EXCL ? INTENT_CREATE : INTENT_OPEN, folder, path, syscall(SYS_openat, folder, path, flags, mode));
}

#define OPEN_FROM(folder)                                                                                              \
    va_list rest;                                                                                                      \
    va_start(rest, flags);                                                                                             \
    int result = open_watched(folder, path, flags, rest);                                                              \
    va_end(rest);                                                                                                      \
    return result

int open(const char *path, int flags, ...) {
    OPEN_FROM(AT_FDCWD);
}

int openat(int folder, const char *path, int flags, ...) {
    OPEN_FROM(folder);
}

FILE *fopen(const char *path, const char *mode) {
    FILE *(*real)(const char *, const char *) = (FILE * (*)(const char *, const char *)) dlsym(RTLD_NEXT, "fopen");
    Write watched = {0};
    if (strpbrk(mode, "wa+") && !write_begin(&watched, INTENT_OPEN, AT_FDCWD, path))
        return NULL;
    FILE *file = real(path, mode);
    write_end(&watched, file ? 0 : -1);
    return file;
}

int open64(const char *path, int flags, ...) __attribute__((alias("open")));
int openat64(int folder, const char *path, int flags, ...) __attribute__((alias("openat")));
FILE *fopen64(const char *path, const char *mode) __attribute__((alias("fopen")));

int mkdirat(int folder, const char *path, mode_t mode) {
    WATCHED(INTENT_CREATE, folder, path, syscall(SYS_mkdirat, folder, path, mode));
}

int mkdir(const char *path, mode_t mode) {
    return mkdirat(AT_FDCWD, path, mode);
}

int symlink(const char *target, const char *path) {
    WATCHED(INTENT_CREATE, AT_FDCWD, path, syscall(SYS_symlinkat, target, AT_FDCWD, path));
}

int link(const char *target, const char *path) {
    WATCHED(INTENT_CREATE, AT_FDCWD, path, syscall(SYS_linkat, AT_FDCWD, target, AT_FDCWD, path, 0));
}

int unlinkat(int folder, const char *path, int flags) {
    WATCHED(flags & AT_REMOVEDIR ? INTENT_RMDIR : INTENT_UNLINK, folder, path,
            syscall(SYS_unlinkat, folder, path, flags));
}

int unlink(const char *path) {
    return unlinkat(AT_FDCWD, path, 0);
}

int rmdir(const char *path) {
    return unlinkat(AT_FDCWD, path, AT_REMOVEDIR);
}

int renameat2(int from_folder, const char *from, int to_folder, const char *to, unsigned flags) {
    Write source;
    Write target;
    if (!write_begin(&source, INTENT_MOVE_FROM, from_folder, from) ||
        !write_begin(&target, INTENT_MOVE_TO, to_folder, to))
        return -1;
    return write_end(&target, write_end(&source, (int)syscall(SYS_renameat2, from_folder, from, to_folder, to, flags)));
}

int renameat(int from_folder, const char *from, int to_folder, const char *to) {
    return renameat2(from_folder, from, to_folder, to, 0);
}

int rename(const char *from, const char *to) {
    return renameat2(AT_FDCWD, from, AT_FDCWD, to, 0);
}

#pragma GCC visibility pop
