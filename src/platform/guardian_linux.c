// The guardian reads process ids from a channel, negated once they are dealt with, until allele's end closes it.
#include "platform/guardian.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/files.h"

enum { MOST_REMOVALS = 20, PAUSE_US = 50 * 1000 };

static GMutex lock;
static Channel *channel;
static pid_t guardian;

static _Noreturn void guard(int ids, const char *scratch) {
    // Out of reach of what is aimed at allele's group or name, and holding no pipe of whoever waits for its output.
    setsid();
    prctl(PR_SET_NAME, "guardian");
    int nowhere = open("/dev/null", O_RDWR);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        dup2(nowhere, stream);

    GHashTable *groups = g_hash_table_new(NULL, NULL);
    for (ProcessId id = 0; TEMP_FAILURE_RETRY(read(ids, &id, sizeof id)) == sizeof id;) {
        if (id > 0)
            g_hash_table_add(groups, GINT_TO_POINTER(id));
        else
            g_hash_table_remove(groups, GINT_TO_POINTER(-id));
    }
    for (GList *group = g_hash_table_get_keys(groups); group; group = group->next)
        kill(-GPOINTER_TO_INT(group->data), SIGKILL);
    // A dying process may still add a file.
    for (int i = 0; i < MOST_REMOVALS && !files_remove(scratch, NULL); i++)
        g_usleep(PAUSE_US);
    _exit(0);
}

void guardian_start(const char *scratch) {
    int far_end = -1;
    channel = channel_new(&far_end, NULL);
    guardian = channel ? fork() : -1;
    if (guardian == 0) {
        channel_free(channel);
        guard(far_end, scratch);
    }
    if (channel)
        close(far_end);
}

void guardian_stop(void) {
    g_clear_pointer(&channel, channel_free);
    if (guardian > 0)
        TEMP_FAILURE_RETRY(waitpid(guardian, NULL, 0));
    guardian = 0;
}

static void tell(ProcessId id) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (channel)
        channel_write(channel, &id, sizeof id);
}

void guardian_watch(ProcessId id) {
    tell(id);
}

void guardian_forget(ProcessId id) {
    tell(-id);
}
