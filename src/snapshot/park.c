// Parks threads in a signal handler, where their registers lie on their own stacks and so are copied by fork().
//
// A clone starts one kernel thread for each, on the same thread-local storage, and jumps back into the handler. The
// return from it resumes the thread. Its id has changed by then, and glibc's recursive mutexes know their owner by id;
// so threads are parked only while they sleep in a system call, where they hardly ever hold such a lock.
#include "snapshot/park.h"

#include "snapshot/identity.h"
#include "snapshot/tasks.h"

#include <errno.h>
#include <linux/futex.h>
#include <sched.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

// The signal by which glibc spreads setuid() to all threads. It lets no program block it, so it also reaches the
// threads of native libraries, which often block everything.
enum { PARK_SIGNAL = 33 };

enum { PATIENCE_US = 2000000, ATTEMPT_PATIENCE_US = 250000, POLL_US = 50, BUSY_POLL_US = 200 };

// The runtime's thread that optimises hot methods may have seconds of work, but it ends, and then no clone repeats it.
#define OPTIMISER ".NET Tiered Com"
enum { PATIENCE_WITH_OPTIMISER_US = 30000000, OPTIMISER_POLL_US = 5000 };

// Lives in the handler's frame, so there is no limit on threads, and is gone once its thread is released.
typedef struct Parked {
    struct Parked *next;
    Identity identity;
    bool was_asleep;
    atomic_int released;
    jmp_buf resume_point;
    _Alignas(16) char launch_stack[1024]; // used only until the jump
} Parked;

// The list's head while no thread may join it, as one that gets its signal after an attempt was given up would.
static Parked closed;
static _Atomic(Parked *) parked = &closed;

// glibc's sigaction() refuses the signal, so this is the kernel's own form.
typedef struct {
    void (*handler)(int, siginfo_t *, void *);
    unsigned long flags;
    void (*restorer)(void);
    uint64_t mask;
} KernelAction;

static KernelAction glibc_action;

// The `syscall` instruction is two bytes long and leaves the address after it in RCX. The kernel steps back over it to
// repeat an interrupted call, or else makes it fail with EINTR.
static bool interrupted_a_sleep(const ucontext_t *context) {
    const greg_t *registers = context->uc_mcontext.gregs;
    greg_t distance = registers[REG_RCX] - registers[REG_RIP];
    return distance == 2 || (distance == 0 && registers[REG_RAX] == -EINTR);
}

static bool join_list(Parked *self) {
    self->next = parked;
    while (self->next != &closed)
        if (atomic_compare_exchange_weak(&parked, &self->next, self))
            return true;
    return false;
}

static void wait_for_release(Parked *self) {
    while (!self->released)
        syscall(SYS_futex, &self->released, FUTEX_WAIT_PRIVATE, 0, NULL, NULL, 0);
}

static void on_signal(int number, siginfo_t *info, void *context) {
    if (info->si_code != SI_QUEUE) {
        glibc_action.handler(number, info, context);
        return;
    }
    const int saved_errno = errno;
    Parked self = {.was_asleep = interrupted_a_sleep(context)};
    identity_save(&self.identity);
    if (_setjmp(self.resume_point) != 0) {
        identity_assume(&self.identity);
        wait_for_release(&self);
    } else if (join_list(&self)) {
        wait_for_release(&self);
    }
    errno = saved_errno;
}

// Stays in place afterwards, since a signal may arrive late. glibc sets its own handler when it makes its first thread.
static bool install_handler(void) {
    KernelAction action;
    if (syscall(SYS_rt_sigaction, PARK_SIGNAL, NULL, &action, sizeof action.mask) != 0 || !(action.flags & SA_SIGINFO))
        return false;
    if (action.handler == on_signal)
        return true;
    glibc_action = action;
    action.handler = on_signal;
    action.flags = (action.flags | SA_RESTART) & ~(unsigned long)SA_ONSTACK;
    action.mask = UINT64_MAX;
    return syscall(SYS_rt_sigaction, PARK_SIGNAL, &action, NULL, sizeof action.mask) == 0;
}

static int64_t now_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static void blame(Text *reason, const char *thread_name) {
    text_set(reason, "the thread '", thread_name, "' keeps running", NULL);
}

// Looking first spares the sleepers a signal for each attempt.
static bool others_are_asleep(pid_t caller, Text *reason) {
    Listing threads;
    if (!listing_open(&threads, "/proc/self/task"))
        return false;
    bool asleep = true;
    Text name = {0};
    for (pid_t id; asleep && (id = listing_next(&threads)) >= 0;)
        asleep = id == caller || task_state(id, &name) != TASK_BUSY;
    listing_close(&threads);
    if (!asleep)
        blame(reason, name.bytes);
    return asleep;
}

static int signal_others(pid_t caller) {
    Listing threads;
    if (!listing_open(&threads, "/proc/self/task"))
        return 0;
    const pid_t process = getpid();
    siginfo_t info = {.si_signo = PARK_SIGNAL, .si_code = SI_QUEUE};
    int count = 0;
    for (pid_t id; (id = listing_next(&threads)) >= 0;)
        count += id != caller && syscall(SYS_rt_tgsigqueueinfo, process, id, PARK_SIGNAL, &info) == 0;
    listing_close(&threads);
    return count;
}

static bool wait_until_parked(int signalled, Text *reason) {
    for (const int64_t deadline = now_us() + ATTEMPT_PATIENCE_US; now_us() < deadline; usleep(POLL_US)) {
        int count = 0;
        for (const Parked *thread = parked; thread; thread = thread->next, count++) {
            if (!thread->was_asleep) {
                blame(reason, thread->identity.name);
                return false;
            }
        }
        // Counted second: if these are all parked, none is left that could make another.
        int alive = task_count_others();
        if (alive == count)
            return true;
        if (alive > signalled) {
            text_set(reason, "new threads keep starting", NULL);
            return false;
        }
    }
    text_set(reason, "a thread does not answer signals", NULL);
    return false;
}

bool park_others(Text *reason) {
    int others = task_count_others();
    if (others < 0 || (others > 0 && !install_handler())) {
        text_set(reason, others < 0 ? "/proc cannot be read" : "the threads cannot be signalled", NULL);
        return false;
    }
    const pid_t caller = (pid_t)syscall(SYS_gettid);
    text_set(reason, "the threads cannot be listed", NULL);
    const int64_t began = now_us();
    for (int64_t deadline = began + PATIENCE_US; now_us() < deadline; usleep(BUSY_POLL_US)) {
        if (!others_are_asleep(caller, reason)) {
            if (strstr(reason->bytes, OPTIMISER) && now_us() < began + PATIENCE_WITH_OPTIMISER_US) {
                usleep(OPTIMISER_POLL_US);
                deadline = now_us() + PATIENCE_US;
            }
            continue;
        }
        parked = NULL;
        if (wait_until_parked(signal_others(caller), reason))
            return true;
        park_release();
    }
    return false;
}

static int launch(void *argument) {
    Parked *self = argument;
    _longjmp(self->resume_point, 1);
}

bool park_restart(void) {
    // The kernel stores the new id before this thread goes on, so no released thread can signal another by its old one.
    const int flags = CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND | CLONE_THREAD | CLONE_SYSVSEM | CLONE_SETTLS |
                      CLONE_PARENT_SETTID;
    for (Parked *thread = parked; thread; thread = thread->next) {
        char *stack_top = thread->launch_stack + sizeof thread->launch_stack;
        if (clone(launch, stack_top, flags, thread, thread->identity.cached_id, thread->identity.thread_pointer) < 0)
            return false;
    }
    return true;
}

void park_release(void) {
    for (Parked *thread = atomic_exchange(&parked, &closed), *next; thread; thread = next) {
        next = thread->next;
        thread->released = 1;
        syscall(SYS_futex, &thread->released, FUTEX_WAKE_PRIVATE, 1, NULL, NULL, 0);
    }
}
