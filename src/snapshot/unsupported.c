// The library for systems whose threads it cannot restart. It refuses, and allele takes the portable path.
#include "snapshot/freeze.h"

#include <errno.h>
#include <unistd.h>

int allele_freeze(int channel) {
    static const char answer[] = "refused\tsnapshots need Linux on x86-64\n";
    while (write(channel, answer, sizeof answer - 1) < 0 && errno == EINTR) {
    }
    return FREEZE_REFUSED;
}
