#include "detour/next.h"

#include <dlfcn.h>
#include <stddef.h>

// Looked up at the first call, which may come from another library's constructor.
#define NEXT(name, ...)                                                                                                \
    static int (*_Atomic next)(__VA_ARGS__);                                                                           \
    if (!next)                                                                                                         \
    next = (int (*)(__VA_ARGS__))dlsym(RTLD_NEXT, name)

int next_open(int folder, const char *path, int flags, mode_t mode) {
    NEXT("openat", int, const char *, int, ...);
    return next(folder, path, flags, mode);
}

int next_rename(int from_folder, const char *from, int to_folder, const char *to, unsigned flags) {
    NEXT("renameat2", int, const char *, int, const char *, unsigned);
    return next(from_folder, from, to_folder, to, flags);
}

int next_link(const char *from, const char *to) {
    NEXT("link", const char *, const char *);
    return next(from, to);
}

int next_symlink(const char *target, const char *path) {
    NEXT("symlink", const char *, const char *);
    return next(target, path);
}
