#include "base/status.h"

#include <glib.h>

const char *status_name(Status status) {
    static const char *const names[] = {
#define X(name, text) text,
        MUTANT_STATUSES(X)
#undef X
    };
    return names[status];
}

Status status_named(const char *name) {
    Status status = 0;
    while (status < STATUS_COUNT && g_strcmp0(status_name(status), name) != 0)
        status++;
    return status;
}
