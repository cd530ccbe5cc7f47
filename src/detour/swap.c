#include "detour/swap.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "detour/next.h"
#include "detour/rules.h"

// A build that a test starts must never copy woven code into a project's output, nor must a command of that build.
// So only .NET programs see it, and of those no build tool. Each is known by a file that it reads first.
#define RUNTIME "System.Private.CoreLib.dll"
#define BUILD_ENGINE "Microsoft.Build.dll"
#define COMPILER_SERVER "VBCSCompiler.dll"

static _Atomic bool is_dotnet, is_build;

static const char *name_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool have_same_bytes(int first, int second) {
    struct stat one;
    struct stat other;
    if (fstat(first, &one) != 0 || fstat(second, &other) != 0 || !S_ISREG(one.st_mode) || one.st_size != other.st_size)
        return false;
    if (one.st_dev == other.st_dev && one.st_ino == other.st_ino)
        return true;
    char bytes[2][8192];
    ssize_t count = 0;
    while ((count = read(first, bytes[0], sizeof bytes[0])) > 0)
        if (read(second, bytes[1], (size_t)count) != count || memcmp(bytes[0], bytes[1], (size_t)count) != 0)
            return false;
    return count == 0;
}

static bool is_copy(int folder, const char *path, const char *original) {
    int first = next_open(folder, path, O_RDONLY | O_CLOEXEC | O_NONBLOCK, 0);
    if (first < 0)
        return false;
    int second = next_open(AT_FDCWD, original, O_RDONLY | O_CLOEXEC, 0);
    bool is_same = second >= 0 && have_same_bytes(first, second);
    close(first);
    if (second >= 0)
        close(second);
    return is_same;
}

const char *swap_for_reading(int folder, const char *path) {
    const char *name = name_of(path);
    if (strcmp(name, RUNTIME) == 0)
        is_dotnet = true;
    if (strcmp(name, BUILD_ENGINE) == 0 || strcmp(name, COMPILER_SERVER) == 0)
        is_build = true;
    for (Rule rule = {0}; is_dotnet && !is_build && rules_next(RULE_SWAP, &rule);)
        if (strcmp(name, name_of(rule.subject)) == 0 && is_copy(folder, path, rule.subject))
            return rule.object;
    return path;
}
