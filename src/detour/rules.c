#include "detour/rules.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "detour/children.h"
#include "detour/next.h"

static const char *text, *text_end;

static void read_rules(const char *path) {
    int file = next_open(AT_FDCWD, path, O_RDONLY | O_CLOEXEC, 0);
    if (file < 0)
        return;
    off_t size = lseek(file, 0, SEEK_END);
    // Not a mapping of the file, which a snapshot would have to account for.
    char *memory = mmap(NULL, (size_t)size + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory != MAP_FAILED && pread(file, memory, (size_t)size, 0) == size) {
        text = memory;
        text_end = memory + size;
    }
    close(file);
}

__attribute__((constructor)) static void start(void) {
    const char *named = environment_value(environ, DETOUR_VARIABLE);
    if (!named)
        return;
    read_rules(named);
    children_hide_carried();
}

static const char *after(const char *string) {
    return string < text_end ? string + strlen(string) + 1 : string;
}

bool rules_next(const char *kind, Rule *rule) {
    for (const char *at = rule->next ? rule->next : text; at && at < text_end; at = rule->next) {
        rule->subject = after(at);
        rule->object = after(rule->subject);
        rule->next = after(rule->object);
        if (rule->object < text_end && strcmp(at, kind) == 0)
            return true;
    }
    return false;
}
