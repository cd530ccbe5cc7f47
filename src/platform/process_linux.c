#include "platform/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "platform/fence.h"
#include "platform/guardian.h"

#define LARGEST_FENCED_FILE ((rlim_t)2 << 30)

typedef struct {
    pid_t parent;
    int fence;
    gboolean outlives_thread;
} Bonds;

// Runs between fork and exec.
static void bind_to_parent(gpointer data) {
    const Bonds *bonds = data;
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, bonds->outlives_thread ? 0 : SIGKILL);
    if (getppid() != bonds->parent || (bonds->fence != NO_FENCE && !fence_enter(bonds->fence)))
        _exit(1);
    if (bonds->fence != NO_FENCE)
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){LARGEST_FENCED_FILE, LARGEST_FENCED_FILE});
    // Mutants crash often, and a dump of each would fill the disk.
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
}

static char **environment_with(const char *const *settings) {
    char **environment = g_get_environ();
    for (; settings && *settings; settings++) {
        g_auto(GStrv) pair = g_strsplit(*settings, "=", 2);
        environment =
            pair[1] ? g_environ_setenv(environment, pair[0], pair[1], TRUE) : g_environ_unsetenv(environment, pair[0]);
    }
    return environment;
}

ProcessId process_start(const ProcessOptions *options, GError **error) {
    const char *log_path = options->log ? options->log : "/dev/null";
    int log = open(log_path, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0600);
    if (log < 0)
        return fail(error, EXIT_FAULT, "Cannot write %s: %s.", log_path, g_strerror(errno));

    const int target = 3;
    int far_end = -1;
    g_autoptr(Channel) channel = options->channel ? channel_new(&far_end, error) : NULL;
    g_auto(GStrv) environment = environment_with(options->settings);
    Bonds bonds = {getpid(), options->writable ? fence_new(options->writable) : NO_FENCE, options->outlives_thread};
    GPid id = 0;
    if (channel || !options->channel)
        g_spawn_async_with_pipes_and_fds(options->folder, options->arguments, (const char *const *)environment,
                                         G_SPAWN_DO_NOT_REAP_CHILD, bind_to_parent, &bonds, -1, log, log, &far_end,
                                         &target, channel ? 1 : 0, &id, NULL, NULL, NULL, error);
    close(log);
    if (bonds.fence != NO_FENCE)
        close(bonds.fence);
    if (id)
        guardian_watch(id);
    if (channel)
        close(far_end);
    if (id && options->channel)
        *options->channel = g_steal_pointer(&channel);
    return id;
}

gboolean process_finish(ProcessId id) {
    // Until it is collected, the child keeps its group's number from being reused.
    siginfo_t end = {0};
    TEMP_FAILURE_RETRY(waitid(P_PID, (id_t)id, &end, WEXITED | WNOWAIT));
    process_kill(id);
    TEMP_FAILURE_RETRY(waitpid(id, NULL, 0));
    return end.si_code == CLD_EXITED && end.si_status == 0;
}

void process_kill(ProcessId id) {
    g_assert(id > 1);
    kill(-id, SIGKILL);
    guardian_forget(id);
}

static GString *read_and_close(int file) {
    GString *text = g_string_new(NULL);
    char block[1 << 16];
    for (ssize_t count = 0; (count = pread(file, block, sizeof block, (off_t)text->len)) > 0;)
        g_string_append_len(text, block, count);
    close(file);
    return text;
}

// Files in memory cannot fill up as pipes do, so nothing need be read while the child runs.
gboolean process_capture(const ProcessOptions *options, Captured *captured, GError **error) {
    int output = memfd_create("output", MFD_CLOEXEC);
    int errors = memfd_create("errors", MFD_CLOEXEC);
    g_auto(GStrv) environment = environment_with(options->settings);
    GPid id = 0;
    int status = 0;
    if (output < 0 || errors < 0)
        fail(error, EXIT_FAULT, "Cannot run %s: %s.", options->arguments[0], g_strerror(errno));
    else if (g_spawn_async_with_pipes_and_fds(options->folder, options->arguments, (const char *const *)environment,
                                              G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH, NULL, NULL, -1, output,
                                              errors, NULL, NULL, 0, &id, NULL, NULL, NULL, error))
        TEMP_FAILURE_RETRY(waitpid(id, &status, 0));
    *captured =
        (Captured){WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_and_close(output), read_and_close(errors)};
    return id != 0;
}

void captured_clear(Captured *self) {
    if (!self->output)
        return;
    g_string_free(self->output, TRUE);
    g_string_free(self->errors, TRUE);
}

char *process_own_path(void) {
    char *program = g_file_read_link("/proc/self/exe", NULL);
    return program ? program : g_strdup(".");
}

char *process_own_folder(void) {
    g_autofree char *program = process_own_path();
    return g_path_get_dirname(program);
}
