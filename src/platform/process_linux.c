#include "platform/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"

// Runs between fork and exec.
static void bind_to_parent(gpointer parent) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != GPOINTER_TO_INT(parent))
        _exit(1);
    // Mutants crash often, and a dump of each would fill the disk.
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
}

static char **environment_with(const char *const *settings) {
    char **environment = g_get_environ();
    for (; settings && *settings; settings++) {
        g_auto(GStrv) pair = g_strsplit(*settings, "=", 2);
        environment = g_environ_setenv(environment, pair[0], pair[1], TRUE);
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
    GPid id = 0;
    if (channel || !options->channel)
        g_spawn_async_with_pipes_and_fds(options->folder, options->arguments, (const char *const *)environment,
                                         G_SPAWN_DO_NOT_REAP_CHILD, bind_to_parent, GINT_TO_POINTER(getpid()), -1, log,
                                         log, &far_end, &target, channel ? 1 : 0, &id, NULL, NULL, NULL, error);
    close(log);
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
}

static guint64 second_number_in(const char *path) {
    g_autofree char *text = NULL;
    const char *gap = g_file_get_contents(path, &text, NULL, NULL) ? strchr(text, ' ') : NULL;
    return gap ? g_ascii_strtoull(gap, NULL, 10) : 0;
}

guint64 process_resident_bytes(ProcessId id) {
    g_autofree char *path = g_strdup_printf("/proc/%d/statm", id);
    return second_number_in(path) * (guint64)sysconf(_SC_PAGESIZE);
}

gint64 process_queued_us(ProcessId id) {
    g_autofree char *folder = g_strdup_printf("/proc/%d/task", id);
    g_autoptr(GDir) threads = g_dir_open(folder, 0, NULL);
    guint64 longest_ns = 0;
    for (const char *thread; threads && (thread = g_dir_read_name(threads));) {
        g_autofree char *path = g_build_filename(folder, thread, "schedstat", NULL);
        guint64 queued_ns = second_number_in(path);
        longest_ns = MAX(longest_ns, queued_ns);
    }
    return (gint64)(longest_ns / 1000);
}

char *process_own_folder(void) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    return g_path_get_dirname(program ? program : ".");
}
