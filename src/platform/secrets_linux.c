// /proc/PID/environ and /proc/PID/cmdline show the very bytes that getenv and argv point to.
#include "platform/secrets.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

char *secret_take(const char *variable) {
    char *value = getenv(variable);
    char *copy = value && *value ? g_strdup(value) : NULL;
    if (value)
        explicit_bzero(value, strlen(value));
    unsetenv(variable);
    return copy;
}

void secret_blot(char **arguments, const char *secret) {
    for (; *arguments; arguments++)
        if (g_str_has_suffix(*arguments, secret))
            memset(*arguments + strlen(*arguments) - strlen(secret), '*', strlen(secret));
}
