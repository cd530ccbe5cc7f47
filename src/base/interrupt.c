#include "base/interrupt.h"

#include <signal.h>
#include <stdatomic.h>

#include "base/error.h"

static atomic_bool is_pending;

static void note_interrupt(int number) {
    is_pending = TRUE; // NOLINT(bugprone-signal-handler): it is lock-free
    (void)signal(number, SIG_DFL);
}

void interrupt_catch(void) {
    (void)signal(SIGINT, note_interrupt);
    (void)signal(SIGTERM, note_interrupt);
}

gboolean interrupt_is_pending(void) {
    return is_pending;
}

gboolean interrupt_check(GError **error) {
    return !is_pending || fail(error, EXIT_INTERRUPTED, "Interrupted. Run the same command to carry on.");
}
