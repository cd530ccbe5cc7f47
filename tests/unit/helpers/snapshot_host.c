// A stand-in for the test host: it has threads of several kinds, and obeys one-line commands on descriptor 3.
#include "snapshot/freeze.h"

#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CHANNEL = 3, MOST_WORKERS = 1024, PAGE_BYTES = 4096 };

static sem_t requests[MOST_WORKERS], answers;
static pthread_t workers[MOST_WORKERS];
static int worker_count, counter;
static atomic_int healthy_workers;
static atomic_bool stopping;
static pthread_mutex_t recursive = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static _Thread_local sigjmp_buf after_fault;

static int held_descriptor = -1;
static void *held_mapping;
static pid_t held_child;

static void on_fault(int number, siginfo_t *info, void *context) {
    (void)number, (void)info, (void)context;
    siglongjmp(after_fault, 1);
}

// The runtime too gives each thread a second stack, on which it can handle an overflow.
static void handle_faults(char *stack, size_t size) {
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = size}, NULL);
}

static bool survives_a_fault(void) {
    volatile char *forbidden = mmap(NULL, PAGE_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (sigsetjmp(after_fault, 1) == 0) {
        *forbidden = 1;
        return false;
    }
    return munmap((void *)forbidden, PAGE_BYTES) == 0;
}

static int recurse(volatile int depth) { // NOLINT(misc-no-recursion)
    volatile int result = depth < 0 ? 0 : recurse(depth + 1);
    return result;
}

// An error-checking mutex records the id that glibc believes this thread to have.
static bool knows_its_id(void) {
    pthread_mutex_t mutex = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
    return pthread_mutex_lock(&mutex) == 0 && mutex.__data.__owner == gettid() && pthread_mutex_unlock(&mutex) == 0;
}

static bool knows_its_processor(void) {
    cpu_set_t allowed, one;
    bool knows = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
    for (int processor = 0, tried = 0; processor < CPU_SETSIZE && tried < 2; processor++) {
        CPU_ZERO(&one);
        CPU_SET(processor, &one);
        if (CPU_ISSET(processor, &allowed) && sched_setaffinity(0, sizeof one, &one) == 0) {
            knows = knows && sched_getcpu() == processor;
            tried++;
        }
    }
    return sched_setaffinity(0, sizeof allowed, &allowed) == 0 && knows;
}

// Every second worker blocks all signals, and every third waits with a timeout.
static void *work(void *argument) {
    sem_t *request = argument;
    const long index = request - requests;
    char stack[64 * 1024];
    handle_faults(stack, sizeof stack);
    sigset_t mask;
    sigfillset(&mask);
    pthread_sigmask(index % 2 ? SIG_BLOCK : SIG_UNBLOCK, &mask, NULL);
    sem_post(&answers);
    for (;;) {
        struct timespec deadline = {.tv_sec = time(NULL) + 2};
        if ((index % 3 ? sem_wait(request) : sem_timedwait(request, &deadline)) != 0)
            continue;
        if (stopping)
            return NULL;
        stack_t current;
        sigaltstack(NULL, &current);
        pthread_sigmask(SIG_BLOCK, NULL, &mask);
        healthy_workers += knows_its_id() && current.ss_sp == stack && sigismember(&mask, SIGTERM) == index % 2 &&
                           (index > 0 || (survives_a_fault() && knows_its_processor()));
        sem_post(&answers);
    }
}

static void wait_for_answer(void) {
    while (sem_wait(&answers) != 0) {
    }
}

static void add_workers(int count) {
    for (; count > 0 && worker_count < MOST_WORKERS; count--, worker_count++) {
        sem_init(&requests[worker_count], 0, 0);
        if (pthread_create(&workers[worker_count], NULL, work, &requests[worker_count]) != 0)
            abort();
        wait_for_answer();
    }
}

static int count_healthy_workers(void) {
    healthy_workers = 0;
    for (int i = 0; i < worker_count; i++)
        sem_post(&requests[i]);
    for (int i = 0; i < worker_count; i++)
        wait_for_answer();
    pthread_mutex_lock(&recursive);
    pthread_mutex_unlock(&recursive);
    return knows_its_id() && survives_a_fault() ? healthy_workers : -1;
}

static int join_workers(void) {
    stopping = true;
    int joined = 0;
    for (int i = 0; i < worker_count; i++)
        joined += sem_post(&requests[i]) == 0 && pthread_join(workers[i], NULL) == 0;
    return joined;
}

static void start_thread(void *(*function)(void *)) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, function, NULL) != 0 || pthread_detach(thread) != 0)
        abort();
}

// Each thread works under a lock that knows its owner by id, sleeps, starts the next one and ends.
static void *churn(void *unused) {
    pthread_mutex_lock(&recursive);
    for (volatile int i = 0; i < 100000; i++) {
    }
    pthread_mutex_unlock(&recursive);
    usleep(2000);
    start_thread(churn);
    return unused;
}

static void *spin(void *unused) {
    pthread_setname_np(pthread_self(), "spinner");
    while (!stopping) {
    }
    return unused;
}

static int hold_mapping(const char *path) {
    int file = open(path, O_RDWR);
    held_mapping = mmap(NULL, PAGE_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    return close(file) == 0 && held_mapping != MAP_FAILED;
}

static int hold_child(void) {
    held_child = fork();
    if (held_child == 0) {
        close(CHANNEL);
        sleep(60);
        _exit(0);
    }
    return held_child > 0;
}

static int hold_harmless_things(const char *path) {
    int ends[2];
    return open(path, O_RDONLY) >= 0 && open("/dev/null", O_RDWR) >= 0 && dup(STDOUT_FILENO) >= 0 && pipe(ends) == 0 &&
           epoll_create1(0) >= 0 && eventfd(0, 0) >= 0 && inotify_init() >= 0;
}

static int release(void) {
    close(held_descriptor);
    if (held_mapping)
        munmap(held_mapping, PAGE_BYTES);
    if (held_child > 0 && kill(held_child, SIGKILL) == 0)
        waitpid(held_child, NULL, 0);
    held_descriptor = -1;
    held_mapping = NULL;
    held_child = 0;
    return 1;
}

// The runtime marks its mapped files in this way.
static int count_in_unforked_page(void) {
    static int *page;
    if (!page) {
        page = mmap(NULL, PAGE_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        madvise(page, PAGE_BYTES, MADV_DONTFORK);
    }
    return ++*page;
}

static int obey(const char *command, const char *argument) {
    if (strcmp(command, "count") == 0)
        return ++counter;
    if (strcmp(command, "unforked") == 0)
        return count_in_unforked_page();
    if (strcmp(command, "check") == 0)
        return count_healthy_workers();
    if (strcmp(command, "join") == 0)
        return join_workers();
    if (strcmp(command, "overflow") == 0)
        return sigsetjmp(after_fault, 1) == 0 ? recurse(0) : -1;
    if (strcmp(command, "inherits") == 0)
        return !(fcntl(CHANNEL, F_GETFD) & FD_CLOEXEC);
    if (strcmp(command, "socket") == 0)
        return (held_descriptor = socket(AF_UNIX, SOCK_STREAM, 0)) >= 0;
    if (strcmp(command, "file") == 0)
        return (held_descriptor = open(argument, O_WRONLY)) >= 0;
    if (strcmp(command, "mapping") == 0)
        return hold_mapping(argument);
    if (strcmp(command, "child") == 0)
        return hold_child();
    if (strcmp(command, "harmless") == 0)
        return hold_harmless_things(argument);
    if (strcmp(command, "release") == 0)
        return release();
    if (strcmp(command, "workers") == 0)
        add_workers((int)strtol(argument, NULL, 10));
    else
        start_thread(strcmp(command, "spin") == 0 ? spin : churn);
    return 1;
}

static void *serve(void *unused) {
    char stack[64 * 1024];
    handle_faults(stack, sizeof stack);
    dprintf(CHANNEL, "ready\t%d\n", getpid());
    char line[4096];
    // The test waits for each answer, so one read is one line.
    for (ssize_t length; (length = read(CHANNEL, line, sizeof line)) > 0;) {
        line[length - 1] = '\0';
        char *argument = line;
        const char *command = strsep(&argument, " ");
        if (strcmp(command, "freeze") == 0)
            allele_freeze(CHANNEL);
        else
            dprintf(CHANNEL, "%d\n", obey(command, argument ? argument : ""));
    }
    _exit(unused != NULL);
}

// The argument says what the main thread does: "serves", "sleeps" or "ends".
int main(int count, char **arguments) {
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK}, NULL);
    sem_init(&answers, 0, 0);
    add_workers(4);
    const char *role = count > 1 ? arguments[1] : "serves";
    if (strcmp(role, "serves") == 0)
        serve(NULL);
    start_thread(serve);
    while (strcmp(role, "sleeps") == 0)
        pause();
    pthread_exit(NULL);
}
