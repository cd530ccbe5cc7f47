#include "base/interrupt.h"

#include <signal.h>
#include <stdatomic.h>

#include "base/error.h"

static atomic_bool is_pending;
static _Atomic gint64 deadline;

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

void interrupt_set_deadline(gint64 moment) {
    deadline = moment;
}

gboolean interrupt_check(GError **error) {
    gboolean is_late = deadline && g_get_monotonic_time() >= deadline;
    return !(is_pending || is_late) || fail(error, EXIT_INTERRUPTED, "Interrupted. Run the same command to carry on.");
}
