// SHADOW/files/PATH is the moved file, and SHADOW/HASH tells that PATH has moved, even if it has been deleted since.
#include "detour/shadow.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "detour/next.h"
#include "detour/rules.h"

// Resolves "." and ".." by the text alone, as .NET does.
static bool make_absolute(int folder, const char *path, PathBuffer *whole) {
    size_t length = 0;
    if (*path != '/') {
        char link[sizeof "/proc/self/fd/-2147483648"] = "/proc/self/cwd";
        if (folder != AT_FDCWD)
            snprintf(link, sizeof link, "/proc/self/fd/%d", folder);
        ssize_t count = readlink(link, whole->text, sizeof whole->text);
        if (count <= 0)
            return false;
        length = count == 1 ? 0 : (size_t)count;
    }
    for (size_t size = 0; *(path += strspn(path, "/")); path += size) {
        size = strcspn(path, "/");
        if (length + size + 2 > sizeof whole->text)
            return false;
        if (size == 2 && strncmp(path, "..", size) == 0) {
            const char *slash = memrchr(whole->text, '/', length);
            length = slash ? (size_t)(slash - whole->text) : 0;
        } else if (size != 1 || *path != '.') {
            whole->text[length++] = '/';
            memcpy(whole->text + length, path, size);
            length += size;
        }
    }
    whole->text[length < sizeof whole->text ? length : 0] = '\0';
    return true;
}

static const char *shadow_folder_for(const char *whole) {
    for (Rule rule = {0}; rules_next(RULE_SPARE, &rule);)
        if (strncmp(whole, rule.subject, strlen(rule.subject)) == 0)
            return NULL;
    for (Rule rule = {0}; rules_next(RULE_SHADOW, &rule);)
        if (strstr(whole, rule.subject))
            return rule.object;
    return NULL;
}

static unsigned long long hash_of(const char *text) {
    uint64_t hash = 0xcbf29ce484222325U; // FNV-1a
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 0x100000001b3U;
    return hash;
}

// Finds where a path would move to, and its mark.
static bool locate(int folder, const char *path, PathBuffer *moved, PathBuffer *mark) {
    PathBuffer whole;
    if (!path || !*path || !rules_next(RULE_SHADOW, &(Rule){0}) || !make_absolute(folder, path, &whole))
        return false;
    const char *shadow = shadow_folder_for(whole.text);
    return shadow && snprintf(moved->text, PATH_MAX, "%s/files%s", shadow, whole.text) < PATH_MAX &&
           snprintf(mark->text, PATH_MAX, "%s/%016llx", shadow, hash_of(whole.text)) < PATH_MAX;
}

static bool exists(const char *path) {
    return faccessat(AT_FDCWD, path, F_OK, 0) == 0;
}

static void make_parents(char *path) {
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdirat(AT_FDCWD, path, S_IRWXU);
        *slash = '/';
    }
}

static void copy(int folder, const char *path, const char *target) {
    struct stat real;
    if (fstatat(folder, path, &real, 0) != 0)
        return;
    if (S_ISDIR(real.st_mode))
        mkdirat(AT_FDCWD, target, S_IRWXU);
    int from = S_ISREG(real.st_mode) ? next_open(folder, path, O_RDONLY | O_CLOEXEC, 0) : -1;
    if (from < 0)
        return;
    int to = next_open(AT_FDCWD, target, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, real.st_mode);
    if (to >= 0) {
        while (sendfile(to, from, NULL, INT_MAX) > 0)
            continue;
        futimens(to, (struct timespec[]){real.st_atim, real.st_mtim});
        close(to);
    }
    close(from);
}

const char *shadow_to_look(int folder, const char *path, PathBuffer *buffer) {
    PathBuffer mark;
    int saved = errno;
    bool has_moved = locate(folder, path, buffer, &mark) && exists(mark.text);
    errno = saved;
    return has_moved ? buffer->text : path;
}

const char *shadow_to_change(int folder, const char *path, PathBuffer *buffer) {
    PathBuffer mark;
    if (!locate(folder, path, buffer, &mark))
        return path;
    int saved = errno;
    if (!exists(mark.text)) {
        make_parents(buffer->text);
        copy(folder, path, buffer->text);
        mknodat(AT_FDCWD, mark.text, S_IFREG | S_IRUSR, 0);
    }
    errno = saved;
    return buffer->text;
}
