// The exec functions run after vfork, so they use only the stack.
#include "detour/children.h"

#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "detour/rules.h"

#define PRELOAD "LD_PRELOAD"
// Marks the end of the environment that the child was meant to have.
#define MARK "ALLELE_CARRIED=1"

enum { MOST_CARRIED = 16 };

const char *environment_value(char *const *environment, const char *name) {
    size_t length = strlen(name);
    for (; environment && *environment; environment++)
        if (strncmp(*environment, name, length) == 0 && (*environment)[length] == '=')
            return *environment + length + 1;
    return NULL;
}

static size_t count_of(char *const *environment) {
    size_t count = 0;
    while (environment && environment[count])
        count++;
    return count;
}

// The array itself stays as it is: some programs find the kernel's data behind its end.
void children_hide_carried(void) {
    size_t count = 0;
    while (environ[count] && strcmp(environ[count], MARK) != 0)
        count++;
    char **meant = environ[count] ? calloc(count + 1, sizeof *meant) : NULL;
    if (meant)
        environ = memcpy(meant, environ, count * sizeof *meant);
}

typedef int (*Execute)(const char *program, char *const *arguments, char *const *environment);

static int execute_in_kernel(const char *path, char *const *arguments, char *const *environment) {
    return (int)syscall(SYS_execve, path, arguments, environment);
}

static int execute_carrying(Execute execute, const char *program, char *const *arguments, char *const *environment) {
    // A program that sets the first for itself has its way.
    bool has_preload = environment_value(environment, PRELOAD) != NULL;
    if (!rules_next(RULE_CARRY, &(Rule){0}) || (has_preload && environment_value(environment, DETOUR_VARIABLE)))
        return execute(program, arguments, environment);
    size_t count = count_of(environment);
    char *wider[count + MOST_CARRIED + 2];
    for (size_t i = 0; i < count; i++)
        wider[i] = environment[i];
    char **end = wider + count;
    *end++ = MARK;
    for (Rule rule = {0}; end <= wider + count + MOST_CARRIED && rules_next(RULE_CARRY, &rule);)
        if (!has_preload || strncmp(rule.subject, PRELOAD "=", strlen(PRELOAD "=")) != 0)
            *end++ = (char *)rule.subject;
    *end = NULL;
    return execute(program, arguments, wider);
}

int detour_execve(const char *path, char *const *arguments, char *const *environment) REPLACES("execve");
int detour_execve(const char *path, char *const *arguments, char *const *environment) {
    return execute_carrying(execute_in_kernel, path, arguments, environment);
}

int detour_execv(const char *path, char *const *arguments) REPLACES("execv");
int detour_execv(const char *path, char *const *arguments) {
    return execute_carrying(execute_in_kernel, path, arguments, environ);
}

int detour_execvp(const char *name, char *const *arguments) REPLACES("execvp");
int detour_execvp(const char *name, char *const *arguments) {
    return execute_carrying(execvpe, name, arguments, environ);
}
