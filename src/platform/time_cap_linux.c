#include "platform/time_cap.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

enum { GRACE_SECONDS = 30 };

static char last_words[256];
static int exit_code;
static atomic_bool is_up;

// A caught interrupt puts the default action back, so the second alarm exits.
static void on_alarm(G_GNUC_UNUSED int number) {
    struct sigaction term;
    sigaction(SIGTERM, NULL, &term);
    is_up = TRUE; // NOLINT(bugprone-signal-handler): it is lock-free
    if (term.sa_handler != SIG_DFL && term.sa_handler != SIG_IGN) {
        alarm(GRACE_SECONDS);
        (void)raise(SIGTERM);
        return;
    }
    G_GNUC_UNUSED ssize_t written = write(STDERR_FILENO, last_words, strlen(last_words));
    _exit(exit_code);
}

void time_cap_start(guint seconds, const char *message, int code) {
    g_snprintf(last_words, sizeof last_words, "\nerror: %s\n", message);
    exit_code = code;
    is_up = FALSE;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm, .sa_flags = SA_RESTART}, NULL);
    alarm(seconds);
}

gboolean time_cap_stop(void) {
    alarm(0);
    return is_up;
}
