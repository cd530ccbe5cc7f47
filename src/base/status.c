#include "base/status.h"

const char *status_name(Status status) {
    static const char *const names[] = {
#define X(name, text) text,
        MUTANT_STATUSES(X)
#undef X
    };
    return names[status];
}
