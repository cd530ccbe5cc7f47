// Freezes the process and serves clones of it, each with all of its threads.
//
// fork() keeps only the calling thread, and the .NET runtime cannot live without its finalizer, timer and pool threads.
// So the others are parked first, and each clone restarts them. While they are parked, nothing in this library may call
// malloc, stdio or the dynamic linker: a parked thread may hold their locks.
#include "snapshot/freeze.h"

#include "snapshot/channel.h"
#include "snapshot/identity.h"
#include "snapshot/overflow.h"
#include "snapshot/park.h"
#include "snapshot/resources.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static bool freeze(int channel, Text *reason) {
    Resources resources;
    resources_init(&resources, channel);
    if (!identity_prepare(reason) || !park_others(reason))
        return false;
    // Checked only now, when no thread can open anything more.
    if (resources_check(&resources, reason))
        return true;
    park_release();
    return false;
}

// The raw call skips glibc's fork handlers, which would recycle the other threads' stacks. With no exit signal the
// clone is hidden from every wait that lacks __WCLONE, so it is never mistaken for a child of the runtime or of a test.
static pid_t fork_hidden(void) {
    return (pid_t)syscall(SYS_clone, 0, NULL, NULL, NULL, 0);
}

static void collect_ended_clones(void) {
    while (waitpid(-1, NULL, WNOHANG | __WCLONE) > 0) {
    }
}

static void become_clone(const Identity *identity, pid_t snapshot, int channel, int attached) {
    // The snapshot may have died before the request to die with it took hold.
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != snapshot)
        _exit(EXIT_FAILURE);
    if (setpgid(0, 0) != 0 || dup3(attached, channel, O_CLOEXEC) < 0)
        _exit(EXIT_FAILURE);
    close(attached);
    identity_assume(identity);
    overflow_intercept();
    if (!park_restart())
        _exit(EXIT_FAILURE);
}

static FreezeOutcome serve(int channel) {
    const pid_t snapshot = getpid();
    Identity identity;
    identity_save(&identity);
    for (;;) {
        int attached = -1;
        int command = channel_receive(channel, &attached);
        collect_ended_clones();
        if (command == 'c' && attached >= 0 && fork_hidden() == 0) {
            become_clone(&identity, snapshot, channel, attached);
            return FREEZE_CLONED;
        }
        if (attached >= 0)
            close(attached);
        if (command == 't')
            return FREEZE_THAWED;
        if (command != 'c')
            _exit(command == CHANNEL_CLOSED ? EXIT_SUCCESS : EXIT_FAILURE);
    }
}

int allele_freeze(int channel) {
    // The runtime's handlers must not run while its threads are parked. Restarted threads inherit this mask too.
    sigset_t all, previous;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous);

    FreezeOutcome outcome = FREEZE_REFUSED;
    Text detail = {0};
    if (freeze(channel, &detail)) {
        channel_send(channel, "frozen", NULL);
        outcome = serve(channel);
        park_release();
        text_clear(&detail);
        text_add_number(&detail, getpid());
    }
    channel_send(channel, outcome == FREEZE_REFUSED ? "refused" : "ready", &detail);
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return outcome;
}
