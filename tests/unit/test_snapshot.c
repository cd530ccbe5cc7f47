// Tests the snapshot library through its protocol, inside the program helpers/snapshot_host.c.
#include "snapshot/overflow.h"

#include <fcntl.h>
#include <glib.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

enum { CHANNEL = 3, PATIENCE_SECONDS = 60 };

typedef struct {
    int socket;
    pid_t id;
} Host;

static char *switches_file, *other_file;

// The empty string once the host has ended. The line lasts until the next call.
static const char *receive(const Host *self) {
    static char line[1024];
    size_t length = 0;
    ssize_t received = 0;
    while (length + 1 < sizeof line && (received = read(self->socket, &line[length], 1)) > 0 && line[length] != '\n')
        length++;
    assert_true(received >= 0);
    line[length] = '\0';
    return line;
}

static const char *ask(const Host *self, const char *command, const char *argument) {
    g_autofree char *line = g_strconcat(command, argument ? " " : "", argument ? argument : "", "\n", NULL);
    assert_int_equal(send(self->socket, line, strlen(line), MSG_NOSIGNAL), strlen(line));
    return receive(self);
}

static pid_t receive_ready(const Host *self) {
    const char *line = receive(self);
    assert_true(g_str_has_prefix(line, "ready\t"));
    return (pid_t)g_ascii_strtoll(line + strlen("ready\t"), NULL, 10);
}

// A host that hangs fails the test instead of stopping the suite.
static void connect_ends(int ends[2]) {
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends), 0);
    const struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    assert_int_equal(setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience), 0);
}

static Host greet(const int ends[2]) {
    close(ends[1]);
    Host host = {.socket = ends[0]};
    host.id = receive_ready(&host);
    return host;
}

static Host start(const char *main_thread) {
    int ends[2];
    connect_ends(ends);
    const char *arguments[] = {SNAPSHOT_HOST, main_thread, NULL};
    assert_true(g_spawn_async_with_pipes_and_fds(NULL, arguments, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, -1, -1,
                                                 -1, &ends[1], &(int){CHANNEL}, 1, NULL, NULL, NULL, NULL, NULL));
    return greet(ends);
}

static void freeze(const Host *self) {
    assert_string_equal(ask(self, "freeze", NULL), "frozen");
}

static void thaw(const Host *self) {
    assert_int_equal(send(self->socket, "t", 1, MSG_NOSIGNAL), 1);
    assert_int_equal(receive_ready(self), self->id);
}

static Host clone_of(const Host *snapshot) {
    int ends[2];
    connect_ends(ends);
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))] = {0};
    struct msghdr message = {.msg_iov = &(struct iovec){.iov_base = "c", .iov_len = 1},
                             .msg_iovlen = 1,
                             .msg_control = control,
                             .msg_controllen = sizeof control};
    struct cmsghdr *header = (struct cmsghdr *)control;
    *header = (struct cmsghdr){.cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(header), &ends[1], sizeof(int));
    assert_int_equal(sendmsg(snapshot->socket, &message, MSG_NOSIGNAL), 1);
    return greet(ends);
}

static void expect_end(const Host *self) {
    assert_string_equal(receive(self), "");
    close(self->socket);
}

static void kill_clone(const Host *self) {
    assert_int_equal(kill(-self->id, SIGKILL), 0);
    expect_end(self);
}

// For a host that this process started, or has inherited from a snapshot that ended.
static int wait_for(const Host *self) {
    int status = 0;
    assert_int_equal(waitpid(self->id, &status, __WALL), self->id);
    return status;
}

static void stop(const Host *self) {
    close(self->socket);
    assert_int_equal(wait_for(self), 0);
}

static void assert_refused(const Host *self, const char *reason) {
    const char *answer = ask(self, "freeze", NULL);
    assert_true(g_str_has_prefix(answer, "refused\t"));
    assert_non_null(strstr(answer, reason));
    assert_string_equal(ask(self, "check", NULL), "4");
}

static void clones_start_from_the_same_state_with_all_threads(void **state) {
    (void)state;
    const char *main_threads[] = {"serves", "sleeps", "ends"};
    for (size_t i = 0; i < G_N_ELEMENTS(main_threads); i++) {
        Host host = start(main_threads[i]);
        assert_string_equal(ask(&host, "count", NULL), "1");
        freeze(&host);
        for (int round = 0; round < 5; round++) {
            Host clone = clone_of(&host);
            assert_int_equal(getpgid(clone.id), clone.id);
            assert_string_equal(ask(&clone, "inherits", NULL), "0");
            assert_string_equal(ask(&clone, "count", NULL), "2");
            assert_string_equal(ask(&clone, "check", NULL), "4");
            assert_string_equal(ask(&clone, "join", NULL), "4");
            kill_clone(&clone);
        }
        stop(&host);
    }
}

static void clones_keep_memory_that_a_fork_would_leave_out(void **state) {
    (void)state;
    Host host = start("serves");
    assert_string_equal(ask(&host, "unforked", NULL), "1");
    freeze(&host);
    Host clone = clone_of(&host);
    assert_string_equal(ask(&clone, "unforked", NULL), "2");
    kill_clone(&clone);
    stop(&host);
}

static void ended_clone_is_collected_at_the_next_command(void **state) {
    (void)state;
    Host host = start("serves");
    freeze(&host);
    Host clone = clone_of(&host);
    kill_clone(&clone);
    assert_int_equal(kill(clone.id, 0), 0);
    // The socket closes a moment before the last thread is gone.
    for (int tries = 0; tries < 1000 && kill(clone.id, 0) == 0; tries++) {
        thaw(&host);
        freeze(&host);
    }
    assert_int_equal(kill(clone.id, 0), -1);
    stop(&host);
}

static void clones_freeze_again_and_die_with_their_parents(void **state) {
    (void)state;
    Host ladder[4] = {start("sleeps")};
    for (size_t rung = 1; rung < G_N_ELEMENTS(ladder); rung++) {
        ask(&ladder[rung - 1], "count", NULL);
        ask(&ladder[rung - 1], "workers", "1");
        freeze(&ladder[rung - 1]);
        ladder[rung] = clone_of(&ladder[rung - 1]);
    }
    assert_string_equal(ask(&ladder[3], "count", NULL), "4");
    assert_string_equal(ask(&ladder[3], "check", NULL), "7");
    Host early = clone_of(&ladder[1]);
    assert_string_equal(ask(&early, "count", NULL), "3");

    stop(&ladder[0]);
    expect_end(&early);
    for (size_t rung = 1; rung < G_N_ELEMENTS(ladder); rung++) {
        expect_end(&ladder[rung]);
        assert_int_equal(WTERMSIG(wait_for(&ladder[rung])), SIGKILL);
    }
}

static void thawed_snapshot_freezes_again_beside_its_clones(void **state) {
    (void)state;
    Host host = start("serves");
    freeze(&host);
    Host living = clone_of(&host), ended = clone_of(&host);
    freeze(&living);
    thaw(&host);
    kill_clone(&ended);
    assert_string_equal(ask(&host, "check", NULL), "4");
    assert_string_equal(ask(&host, "count", NULL), "1");
    freeze(&host);

    Host late = clone_of(&host), early = clone_of(&living);
    assert_string_equal(ask(&late, "count", NULL), "2");
    assert_string_equal(ask(&early, "count", NULL), "1");
    stop(&host);
    expect_end(&living);
    expect_end(&late);
    expect_end(&early);
}

static void hundreds_of_threads_are_restarted(void **state) {
    (void)state;
    Host host = start("serves");
    ask(&host, "workers", "300");
    freeze(&host);
    Host clone = clone_of(&host);
    assert_string_equal(ask(&clone, "check", NULL), "304");
    kill_clone(&clone);
    stop(&host);
}

static void threads_may_start_and_end_during_the_freeze(void **state) {
    (void)state;
    Host host = start("serves");
    ask(&host, "churn", NULL);
    for (int round = 0; round < 50; round++) {
        freeze(&host);
        Host clone = clone_of(&host);
        assert_string_equal(ask(&clone, "check", NULL), "4");
        kill_clone(&clone);
        thaw(&host);
    }
    stop(&host);
}

static void what_clones_would_share_is_refused_by_name(void **state) {
    (void)state;
    const struct {
        const char *command, *reason;
    } cases[] = {{"socket", "socket"}, {"file", other_file}, {"mapping", other_file}, {"child", "child process"}};
    Host host = start("serves");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_string_equal(ask(&host, cases[i].command, other_file), "1");
        assert_refused(&host, cases[i].reason);
        ask(&host, "release", NULL);
        freeze(&host);
        thaw(&host);
    }
    stop(&host);
}

static void switches_and_harmless_descriptors_are_accepted(void **state) {
    (void)state;
    Host host = start("serves");
    assert_string_equal(ask(&host, "file", switches_file), "1");
    assert_string_equal(ask(&host, "mapping", switches_file), "1");
    assert_string_equal(ask(&host, "harmless", other_file), "1");
    freeze(&host);
    stop(&host);
}

static void thread_that_never_sleeps_is_refused_by_name(void **state) {
    (void)state;
    Host host = start("serves");
    ask(&host, "spin", NULL);
    assert_refused(&host, "'spinner' keeps running");
    stop(&host);
}

static void overflow_ends_a_clone_before_the_runtime_sees_it(void **state) {
    (void)state;
    Host host = start("sleeps");
    freeze(&host);
    Host clone = clone_of(&host);
    assert_string_equal(ask(&clone, "overflow", NULL), "");
    close(clone.socket);
    // Killed, since a snapshot that ends by itself would first collect the clone and its exit code.
    assert_int_equal(kill(host.id, SIGKILL), 0);
    wait_for(&host);
    close(host.socket);
    assert_int_equal(WEXITSTATUS(wait_for(&clone)), OVERFLOW_EXIT_CODE);
}

static int set_up(void **state) {
    (void)state;
    close(g_file_open_tmp("snapshot-switches-XXXXXX", &switches_file, NULL));
    close(g_file_open_tmp("snapshot-other-XXXXXX", &other_file, NULL));
    // Orphaned clones come to this process, so that it can see how they ended.
    return !g_setenv("ALLELE_SWITCHES", switches_file, TRUE) || prctl(PR_SET_CHILD_SUBREAPER, 1) != 0;
}

static int tear_down(void **state) {
    (void)state;
    int failed = unlink(switches_file) | unlink(other_file);
    g_free(switches_file);
    g_free(other_file);
    return failed;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clones_start_from_the_same_state_with_all_threads),
        cmocka_unit_test(clones_keep_memory_that_a_fork_would_leave_out),
        cmocka_unit_test(ended_clone_is_collected_at_the_next_command),
        cmocka_unit_test(clones_freeze_again_and_die_with_their_parents),
        cmocka_unit_test(thawed_snapshot_freezes_again_beside_its_clones),
        cmocka_unit_test(hundreds_of_threads_are_restarted),
        cmocka_unit_test(threads_may_start_and_end_during_the_freeze),
        cmocka_unit_test(what_clones_would_share_is_refused_by_name),
        cmocka_unit_test(switches_and_harmless_descriptors_are_accepted),
        cmocka_unit_test(thread_that_never_sleeps_is_refused_by_name),
        cmocka_unit_test(overflow_ends_a_clone_before_the_runtime_sees_it),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
